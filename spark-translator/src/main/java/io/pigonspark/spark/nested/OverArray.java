package io.pigonspark.spark.nested;

import io.pigonspark.spark.kernel.Kernel;
import io.pigonspark.spark.value.LargeBag;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.jspecify.annotations.Nullable;

/** Evaluates a nested program on a bag that is a value. */
public final class OverArray extends Kernel {
    private final BagEvaluator evaluator;
    private final int width;
    private final boolean keepsNull;
    private transient BagEvaluator.@Nullable Run run;

    public OverArray(BagEvaluator evaluator, int width, boolean keepsNull) {
        this.evaluator = evaluator;
        this.width = width;
        this.keepsNull = keepsNull;
    }

    public @Nullable Object invoke(@Nullable ArrayData bag) {
        if (run == null) {
            run = evaluator.open();
        }
        if (bag == null && keepsNull) {
            return LargeBag.inMemory(run.ofNull());
        }
        for (int i = 0; bag != null && i < bag.numElements(); i++) {
            run.add(bag.getStruct(i, width));
        }
        return LargeBag.inMemory(run.finish());
    }
}
