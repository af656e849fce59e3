package io.pigonspark.spark.nested;

import io.pigonspark.spark.kernel.CallSite;
import io.pigonspark.spark.program.NestedProgram;
import io.pigonspark.spark.program.PartitionOperator;
import io.pigonspark.spark.value.Values;
import java.io.Serializable;
import java.util.Iterator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;

/** Adds a row of nulls to each partition, and after the columns a boolean that is true for it alone. */
public record MarkEndOfInput(int width) implements PartitionOperator, Serializable {
    @Override
    public UnaryOperator<JavaRDD<InternalRow>> prepare(Function<NestedProgram, BagEvaluator> compiler, CallSite site) {
        return rows -> rows.mapPartitions(part -> new Iterator<InternalRow>() {
            private boolean ended;

            @Override
            public boolean hasNext() {
                return !ended;
            }

            @Override
            public InternalRow next() {
                ended = !part.hasNext();
                return new JoinedRow(ended ? new GenericInternalRow(width) : part.next(), Values.row(ended));
            }
        });
    }
}
