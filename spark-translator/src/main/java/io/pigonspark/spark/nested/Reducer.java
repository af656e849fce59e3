package io.pigonspark.spark.nested;

import static java.util.Objects.requireNonNull;

import io.pigonspark.planner.plan.Operation;
import io.pigonspark.planner.plan.Reduction;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.Type;
import io.pigonspark.spark.kernel.Arithmetic;
import io.pigonspark.spark.rows.SpillingRows;
import io.pigonspark.spark.value.KeyEncoder;
import io.pigonspark.spark.value.LargeBag;
import io.pigonspark.spark.value.SparkTypes;
import io.pigonspark.spark.value.Tagged;
import io.pigonspark.spark.value.Values;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** Makes one value of the rows that come out of a nested program. */
public abstract class Reducer {
    protected abstract void add(InternalRow row);

    /** The value for the rows since the last call. The caller closes a {@link LargeBag}. */
    protected abstract @Nullable Object take();

    /** The value for a bag that is null and is not taken as empty. */
    protected @Nullable Object ofNull() {
        return null;
    }

    /** Makes a reducer in each task. */
    public interface Factory extends Serializable {
        Reducer open();
    }

    /** An aggregate reads one {@code column}, of the type {@code input}. */
    public static Reducer of(Reduction reduction, int column, Type input) {
        Kind kind = input.actual().kind();
        return switch (reduction) {
            case COLLECT -> new Collect();
            case CALL -> throw new IllegalArgumentException("a function brings its own reducer");
            case COUNT_ROWS -> new Count(-1);
            case COUNT -> new Count(column);
            case SUM -> new Combine(column, input, value -> widen(kind, value), plus(kind), (sum, count) -> sum);
            case AVERAGE -> new Combine(column, input, value -> widen(kind, value), plus(kind), Reducer::average);
            case MINIMUM -> new Combine(column, input, Values::copy, extreme(input, -1), (least, count) -> least);
            case MAXIMUM -> new Combine(column, input, Values::copy, extreme(input, 1), (greatest, count) -> greatest);
        };
    }

    private static Object widen(Kind kind, Object value) {
        // A sum begins at zero, which -0.0 and a negative scale do not survive.
        Object zero = kind == Kind.BIGINTEGER
                ? Tagged.of(BigInteger.ZERO)
                : kind == Kind.BIGDECIMAL ? Tagged.of(BigDecimal.ZERO) : (Object) 0;
        return plus(kind).apply(zero, value);
    }

    private static BinaryOperator<Object> plus(Kind kind) {
        if (kind == Kind.INT || kind == Kind.LONG) {
            return (a, b) -> ((Number) a).longValue() + ((Number) b).longValue();
        }
        if (kind == Kind.FLOAT || kind == Kind.DOUBLE) {
            return (a, b) -> ((Number) a).doubleValue() + ((Number) b).doubleValue();
        }
        Arithmetic.Big add = new Arithmetic.Big(Operation.ADD);
        return (a, b) -> requireNonNull(add.invoke((byte[]) a, (byte[]) b));
    }

    private static Object average(Object sum, long count) {
        return sum instanceof byte[] big
                ? Tagged.of(Tagged.bigDecimal(big).divide(BigDecimal.valueOf(count), MathContext.DECIMAL128))
                : (Object) (((Number) sum).doubleValue() / count);
    }

    private static BinaryOperator<Object> extreme(Type type, int direction) {
        DataType held = SparkTypes.of(type);
        Comparator<Object> order = held.equals(DataTypes.BinaryType)
                ? Comparator.comparing(value -> KeyEncoder.encode((byte[]) value), Values.order(held))
                : Values.order(held);
        return (best, value) ->
                isNan(value) || (!isNan(best) && Integer.signum(order.compare(value, best)) == direction)
                        ? Values.copy(value)
                        : best;
    }

    private static boolean isNan(Object value) {
        return value instanceof Number number && Double.isNaN(number.doubleValue());
    }

    private static final class Collect extends Reducer {
        private static final long MOST_HELD_BYTES = 8L << 20;

        /** What a row takes beside its bytes. */
        private static final int OBJECT_BYTES = 64;

        private final List<InternalRow> rows = new ArrayList<>();
        private long bytes;
        private @Nullable SpillingRows spilt;

        @Override
        protected void add(InternalRow row) {
            rows.add(row.copy());
            // Rows of another kind come from an array, which is in memory already.
            bytes += row instanceof UnsafeRow binary ? OBJECT_BYTES + binary.getSizeInBytes() : 0;
            if (bytes > MOST_HELD_BYTES) {
                spilt = spill();
            }
        }

        private SpillingRows spill() {
            SpillingRows disk = spilt == null ? new SpillingRows() : spilt;
            disk.addAll(rows.stream().map(UnsafeRow.class::cast).toList());
            rows.clear();
            bytes = 0;
            return disk;
        }

        @Override
        protected Object take() {
            if (spilt != null) {
                SpillingRows all = spill();
                spilt = null;
                return new LargeBag(all.size(), all).onClose(all::close);
            }
            ArrayData bag = Values.array(rows);
            rows.clear();
            bytes = 0;
            return bag;
        }
    }

    private static final class Count extends Reducer {
        private final int column;
        private long count;

        Count(int column) {
            this.column = column;
        }

        @Override
        protected void add(InternalRow row) {
            count += column < 0 || !row.isNullAt(column) ? 1 : 0;
        }

        @Override
        protected Object take() {
            long total = count;
            count = 0;
            return total;
        }
    }

    /** Combines the values that are not null, and gives null if there are none. */
    private static final class Combine extends Reducer {
        private final int column;
        private final DataType type;
        private final UnaryOperator<Object> first;
        private final BinaryOperator<Object> next;
        private final BiFunction<Object, Long, Object> finish;
        private @Nullable Object state;
        private long count;

        Combine(
                int column,
                Type input,
                UnaryOperator<Object> first,
                BinaryOperator<Object> next,
                BiFunction<Object, Long, Object> finish) {
            this.column = column;
            this.type = SparkTypes.of(input);
            this.first = first;
            this.next = next;
            this.finish = finish;
        }

        @Override
        protected void add(InternalRow row) {
            Object value = Values.get(row, column, type);
            if (value != null) {
                state = state == null ? first.apply(value) : next.apply(state, value);
                count++;
            }
        }

        @Override
        protected @Nullable Object take() {
            Object result = state == null ? null : finish.apply(state, count);
            state = null;
            count = 0;
            return result;
        }
    }
}
