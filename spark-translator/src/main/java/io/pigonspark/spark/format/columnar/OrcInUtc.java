package io.pigonspark.spark.format.columnar;

import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.spark.format.Splits;
import io.pigonspark.spark.format.natural.HiveValues;
import io.pigonspark.spark.value.Tagged;
import io.pigonspark.spark.value.ValueFunction;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.io.IOUtils;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;
import org.apache.spark.TaskContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.apache.spark.util.SerializableConfiguration;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;

/**
 * Reads ORC files with each date and timestamp as the number that Pig takes it for. Spark's reader puts a timestamp on the
 * JVM's clocks, and so loses one that falls into the hour which those skip.
 *
 * @param wanted the positions of the columns to read; the others are null
 */
record OrcInUtc(Broadcast<SerializableConfiguration> hadoop, Set<Integer> wanted) implements Serializable {
    /** Makes Pig's values of those that this reader gives. */
    static final class PigValues extends HiveValues {
        @Override
        protected ValueFunction simple(DataType from, Type to, DateTimeZone zone) {
            return from.equals(DataTypes.DateType)
                    ? as(
                            ScalarType.DATETIME,
                            to,
                            zone,
                            days -> Tagged.of(new DateTime(TimeUnit.DAYS.toMillis((Integer) days), zone)))
                    : super.simple(from, to, zone);
        }
    }

    Iterator<InternalRow> read(Splits.Piece piece) throws IOException {
        Reader file = OrcFile.createReader(
                new Path(piece.file()),
                OrcFile.readerOptions(hadoop.value().value()).useUTCTimestamp(true));
        List<TypeDescription> columns = file.getSchema().getChildren();
        boolean[] included = new boolean[file.getSchema().getMaximumId() + 1];
        included[0] = true;
        wanted.stream()
                .map(columns::get)
                .forEach(column -> Arrays.fill(included, column.getId(), column.getMaximumId() + 1, true));
        RecordReader stripes =
                file.rows(file.options().range(piece.start(), piece.length()).include(included));
        TaskContext.get().addTaskCompletionListener(task -> {
            IOUtils.closeStreams(stripes, file);
        });
        VectorizedRowBatch batch = file.getSchema().createRowBatch();
        return new Iterator<>() {
            private int next;

            @Override
            public boolean hasNext() {
                try {
                    if (next < batch.size) {
                        return true;
                    }
                    next = 0;
                    return stripes.nextBatch(batch);
                } catch (IOException e) {
                    throw piece.unreadable(e);
                }
            }

            @Override
            public InternalRow next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                Object[] row = new Object[columns.size()];
                wanted.forEach(position -> row[position] = value(columns.get(position), batch.cols[position], next));
                next++;
                return new GenericInternalRow(row);
            }
        };
    }

    private static @Nullable Object value(TypeDescription type, ColumnVector vector, int row) {
        int at = vector.isRepeating ? 0 : row;
        if (!vector.noNulls && vector.isNull[at]) {
            return null;
        }
        List<TypeDescription> parts = type.getChildren();
        return switch (type.getCategory()) {
            case BOOLEAN -> ((LongColumnVector) vector).vector[at] != 0;
            case BYTE -> (Object) (byte) ((LongColumnVector) vector).vector[at];
            case SHORT -> (Object) (short) ((LongColumnVector) vector).vector[at];
            case INT, DATE -> (Object) (int) ((LongColumnVector) vector).vector[at];
            case LONG -> (Object) ((LongColumnVector) vector).vector[at];
            case FLOAT -> (Object) (float) ((DoubleColumnVector) vector).vector[at];
            case DOUBLE -> (Object) ((DoubleColumnVector) vector).vector[at];
            case STRING, CHAR, VARCHAR -> UTF8String.fromBytes(bytes((BytesColumnVector) vector, at));
            case BINARY -> bytes((BytesColumnVector) vector, at);
            case DECIMAL ->
                Decimal.apply(
                        ((DecimalColumnVector) vector)
                                .vector[at]
                                .getHiveDecimal()
                                .bigDecimalValue(),
                        type.getPrecision(),
                        type.getScale());
            case TIMESTAMP ->
                (Object) TimeUnit.MILLISECONDS.toMicros(
                        ((TimestampColumnVector) vector).asScratchTimestamp(at).getTime());
            case STRUCT ->
                new GenericInternalRow(IntStream.range(0, parts.size())
                        .mapToObj(i -> value(parts.get(i), ((StructColumnVector) vector).fields[i], row))
                        .toArray());
            case LIST -> {
                ListColumnVector list = (ListColumnVector) vector;
                yield values(parts.get(0), list.child, places(list.offsets[at], list.lengths[at]));
            }
            case MAP -> {
                MapColumnVector map = (MapColumnVector) vector;
                // Pig drops an entry whose key is null.
                int[] entries = IntStream.of(places(map.offsets[at], map.lengths[at]))
                        .filter(entry -> value(parts.get(0), map.keys, entry) != null)
                        .toArray();
                yield new ArrayBasedMapData(
                        values(parts.get(0), map.keys, entries), values(parts.get(1), map.values, entries));
            }
            case UNION, TIMESTAMP_INSTANT ->
                throw new IllegalArgumentException("the footer's check has refused " + type);
        };
    }

    private static byte[] bytes(BytesColumnVector vector, int at) {
        return vector.length[at] == 0
                ? new byte[0]
                : Arrays.copyOfRange(vector.vector[at], vector.start[at], vector.start[at] + vector.length[at]);
    }

    private static int[] places(long offset, long length) {
        return IntStream.range((int) offset, (int) (offset + length)).toArray();
    }

    private static ArrayData values(TypeDescription type, ColumnVector vector, int[] places) {
        return new GenericArrayData(IntStream.of(places)
                .mapToObj(place -> value(type, vector, place))
                .toArray());
    }
}
