package io.pigonspark.spark.format.text;

import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.spark.format.Loader;
import io.pigonspark.spark.value.LoadedNumbers;
import io.pigonspark.spark.value.SparkTypes;
import io.pigonspark.spark.value.Texts;
import java.util.List;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a batch of lines. They copy nothing and parse a value only when it is asked for, so a row that a filter
 * drops costs only the fields that the filter read.
 */
final class FieldVectors {
    /** Fields from here on are not indexed, so that a far position costs no memory. */
    static final int MOST_INDEXED = 4096;

    private FieldVectors() {}

    static ColumnVector of(Loader.Column column, Lines lines, FieldIndex fields, Audit audit) {
        if (column.position() == Loader.Column.WHOLE_ROW) {
            return new WholeRows(lines, fields);
        }
        return column.type().kind().isNumber()
                ? new Numbers(column, lines, fields, audit)
                : new Text(column, lines, fields);
    }

    private static class Text extends ReadOnlyVector {
        private final Lines lines;
        private final FieldIndex fields;
        private final int position;
        private final boolean decodes;

        Text(Loader.Column column, Lines lines, FieldIndex fields) {
            super(SparkTypes.of(column.type()));
            this.lines = lines;
            this.fields = fields;
            this.position = column.position();
            this.decodes = column.type() == ScalarType.CHARARRAY;
        }

        @Override
        int size() {
            return lines.count;
        }

        final @Nullable UTF8String bytes(int row) {
            if (position >= MOST_INDEXED) {
                List<@Nullable UTF8String> all = fields.all(row);
                return position < all.size() ? all.get(position) : null;
            }
            return fields.has(row, position) ? fields.get(row, position) : null;
        }

        @Override
        public boolean isNullAt(int row) {
            return position < MOST_INDEXED ? !fields.has(row, position) : bytes(row) == null;
        }

        @Override
        public @Nullable UTF8String getUTF8String(int row) {
            UTF8String bytes = bytes(row);
            return decodes && bytes != null ? Texts.decode(bytes) : bytes;
        }
    }

    /** Whether a number is null is known only once it is parsed, so the last one is kept for the getter that follows. */
    private static final class Numbers extends Text {
        private final Loader.Column column;
        private final Audit audit;
        private final Lines batch;
        private final Kind kind;
        private long parsedBatch = -1;
        private int parsedRow;
        private boolean isNull;
        private long whole;
        private double floating;

        Numbers(Loader.Column column, Lines lines, FieldIndex fields, Audit audit) {
            super(column, lines, fields);
            this.column = column;
            this.audit = audit;
            this.batch = lines;
            this.kind = column.type().kind();
        }

        @Override
        public boolean isNullAt(int row) {
            if (row != parsedRow || batch.number != parsedBatch) {
                parsedRow = row;
                parsedBatch = batch.number;
                UTF8String text = bytes(row);
                isNull = text == null || text.numBytes() == 0 || !parse(text);
                if (isNull && text != null && text.numBytes() > 0) {
                    audit.failedCast(column, text);
                }
            }
            return isNull;
        }

        private boolean parse(UTF8String text) {
            if (kind == Kind.INT) {
                return keepWhole(LoadedNumbers.toInt(text));
            }
            if (kind == Kind.LONG) {
                return keepWhole(LoadedNumbers.toLong(text));
            }
            return kind == Kind.DOUBLE
                    ? keepFloating(LoadedNumbers.toDouble(text))
                    : keepFloating(LoadedNumbers.toFloat(text));
        }

        private boolean keepWhole(@Nullable Number value) {
            whole = value == null ? 0 : value.longValue();
            return value != null;
        }

        private boolean keepFloating(@Nullable Number value) {
            floating = value == null ? 0 : value.doubleValue();
            return value != null;
        }

        @Override
        public int getInt(int row) {
            return (int) getLong(row);
        }

        @Override
        public long getLong(int row) {
            return isNullAt(row) ? 0 : whole;
        }

        @Override
        public float getFloat(int row) {
            return (float) getDouble(row);
        }

        @Override
        public double getDouble(int row) {
            return isNullAt(row) ? 0 : floating;
        }
    }

    private static final class WholeRows extends ReadOnlyVector {
        private final Lines lines;
        private final FieldIndex fields;

        WholeRows(Lines lines, FieldIndex fields) {
            super(DataTypes.createArrayType(DataTypes.StringType));
            this.lines = lines;
            this.fields = fields;
        }

        @Override
        int size() {
            return lines.count;
        }

        @Override
        public boolean isNullAt(int row) {
            return false;
        }

        @Override
        public ColumnarArray getArray(int row) {
            OneRow values = new OneRow(fields.all(row));
            return new ColumnarArray(values, 0, values.size());
        }
    }

    private static final class OneRow extends ReadOnlyVector {
        private final List<@Nullable UTF8String> values;

        OneRow(List<@Nullable UTF8String> values) {
            super(DataTypes.StringType);
            this.values = values;
        }

        @Override
        int size() {
            return values.size();
        }

        @Override
        public boolean isNullAt(int index) {
            return values.get(index) == null;
        }

        @Override
        public @Nullable UTF8String getUTF8String(int index) {
            return values.get(index);
        }
    }
}
