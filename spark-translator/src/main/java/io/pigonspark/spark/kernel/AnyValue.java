package io.pigonspark.spark.kernel;

import io.pigonspark.spark.value.DataError;
import io.pigonspark.spark.value.ValueFunction;
import java.io.Serializable;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.unsafe.types.UTF8String;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;

/** A kernel of one argument of any type, null for null. Several arguments come as one struct. */
public final class AnyValue extends Kernel {
    private final String name;
    private final Factory factory;
    private transient @Nullable ValueFunction function;

    /** Makes the function anew in each task. */
    public interface Factory extends Serializable {
        ValueFunction create(DateTimeZone zone);
    }

    public AnyValue(String name, Factory factory) {
        this.name = name;
        this.factory = factory;
    }

    @Override
    public String name() {
        return name;
    }

    public @Nullable Object invoke(boolean value) {
        return apply(value);
    }

    public @Nullable Object invoke(int value) {
        return apply(value);
    }

    public @Nullable Object invoke(long value) {
        return apply(value);
    }

    public @Nullable Object invoke(float value) {
        return apply(value);
    }

    public @Nullable Object invoke(double value) {
        return apply(value);
    }

    public @Nullable Object invoke(@Nullable UTF8String value) {
        return apply(value);
    }

    public @Nullable Object invoke(byte @Nullable [] value) {
        return apply(value);
    }

    public @Nullable Object invoke(@Nullable InternalRow value) {
        return apply(value);
    }

    public @Nullable Object invoke(@Nullable ArrayData value) {
        return apply(value);
    }

    private @Nullable Object apply(@Nullable Object value) {
        if (function == null) {
            function = factory.create(zone());
        }
        try {
            return function.applyOrNull(value);
        } catch (DataError e) {
            throw located(e);
        }
    }
}
