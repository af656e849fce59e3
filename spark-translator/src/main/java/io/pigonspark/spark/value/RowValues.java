package io.pigonspark.spark.value;

import io.pigonspark.planner.types.Schema;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;

/** Walks the values that a row really has, which its schema need not declare. */
public final class RowValues {
    private final int width;
    private final boolean open;

    /** For each field, the run that begins there, or -1. */
    private final int[] runAt;

    private final int[] runLengths;

    /** Takes the values in order. */
    public interface Visitor {
        /** {@code source} is the value's place in {@link Schema#valueTypes()}. */
        void visit(SpecializedGetters holder, int index, int source, boolean first);
    }

    public RowValues(Schema schema) {
        width = schema.fields().size();
        open = schema.isOpen();
        runAt = new int[width];
        Arrays.fill(runAt, -1);
        runLengths = schema.runs().stream().mapToInt(Schema.Run::length).toArray();
        for (int run = 0; run < runLengths.length; run++) {
            runAt[schema.runs().get(run).start()] = run;
        }
    }

    public void forEach(InternalRow row, Visitor visitor) {
        if (open) {
            forEach(row.getArray(0), 0, true, visitor);
            return;
        }
        boolean first = true;
        int field = 0;
        while (field < width) {
            int run = runAt[field];
            if (run >= 0 && !row.isNullAt(width + run)) {
                first = forEach(row.getArray(width + run), width + run, first, visitor);
                field += runLengths[run];
            } else {
                visitor.visit(row, field, field, first);
                first = false;
                field++;
            }
        }
    }

    private static boolean forEach(ArrayData values, int source, boolean first, Visitor visitor) {
        for (int i = 0; i < values.numElements(); i++) {
            visitor.visit(values, i, source, first && i == 0);
        }
        return first && values.numElements() == 0;
    }
}
