package io.pigonspark.conformance.generated;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.pig.AccumulatorEvalFunc;
import org.apache.pig.Algebraic;
import org.apache.pig.CollectableLoadFunc;
import org.apache.pig.EvalFunc;
import org.apache.pig.FilterFunc;
import org.apache.pig.IndexableLoadFunc;
import org.apache.pig.LoadFunc;
import org.apache.pig.builtin.BinStorage;
import org.apache.pig.builtin.PigStorage;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.NonSpillableDataBag;
import org.apache.pig.data.Tuple;
import org.apache.pig.data.TupleFactory;
import org.apache.pig.impl.io.ReadToEndLoader;
import org.apache.pig.impl.logicalLayer.schema.Schema;

/** The user's classes of generated scripts, one of each kind. No result depends on the order of a bag. */
public final class Own {
    private Own() {}

    static String definitions() {
        return Stream.of(Same.class, Shown.class, Staged.class, Batched.class, Even.class, Indexed.class)
                        .map(type -> define(type.getSimpleName(), type, ""))
                        .collect(Collectors.joining())
                + define("Tabs", Storage.class, "'\\t'")
                + define("Bars", Storage.class, "'|'");
    }

    private static String define(String name, Class<?> type, String arguments) {
        // A bare $ would start a parameter.
        return "DEFINE %s %s(%s);\n".formatted(name, type.getName().replace("$", "\\$"), arguments);
    }

    /** A value with the Java type of each of its parts. */
    static String shown(Object value) {
        if (value instanceof Tuple tuple) {
            return tuple.getAll().stream().map(Own::shown).collect(Collectors.joining(" ", "T<", ">"));
        }
        if (value instanceof DataBag bag) {
            return StreamSupport.stream(bag.spliterator(), false)
                    .map(Own::shown)
                    .sorted()
                    .collect(Collectors.joining(" ", "B<", ">"));
        }
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> shown(entry.getKey()) + "=" + shown(entry.getValue()))
                    .sorted()
                    .collect(Collectors.joining(" ", "M<", ">"));
        }
        return value == null ? "null" : value.getClass().getSimpleName() + ":" + onAnyJava(value);
    }

    /** Pig and we run on different Javas, which print very large and very small floats differently, but not bigdecimals. */
    private static Object onAnyJava(Object value) {
        if (value instanceof Tuple tuple) {
            return TupleFactory.getInstance()
                    .newTuple(tuple.getAll().stream().map(Own::onAnyJava).toList());
        }
        if (value instanceof DataBag bag) {
            return new NonSpillableDataBag(StreamSupport.stream(bag.spliterator(), false)
                    .map(member -> (Tuple) onAnyJava(member))
                    .toList());
        }
        if (value instanceof Map<?, ?> map) {
            Map<Object, Object> copy = new LinkedHashMap<>();
            map.forEach((key, member) -> copy.put(key, onAnyJava(member)));
            return copy;
        }
        double number = value instanceof Float || value instanceof Double ? ((Number) value).doubleValue() : 0;
        boolean isExtreme =
                Double.isFinite(number) && number != 0 && (Math.abs(number) >= 0x1p24 || Math.abs(number) < 0x1p-8);
        return isExtreme ? new BigDecimal(number).round(new MathContext(17)) : value;
    }

    private static long checksum(Tuple arguments) throws IOException {
        long sum = 0;
        if (arguments.get(0) instanceof DataBag bag) {
            for (Tuple member : bag) {
                sum += shown(member).hashCode();
            }
        }
        return sum;
    }

    /** Its argument, declared as it came. */
    public static final class Same extends EvalFunc<Object> {
        @Override
        public Object exec(Tuple arguments) throws IOException {
            return arguments.get(0);
        }

        @Override
        public Schema outputSchema(Schema arguments) {
            return new Schema(arguments.getFields().get(0));
        }
    }

    public static final class Shown extends EvalFunc<String> {
        @Override
        public String exec(Tuple arguments) {
            return shown(arguments);
        }
    }

    public static final class Even extends FilterFunc {
        @Override
        public Boolean exec(Tuple arguments) {
            return shown(arguments).hashCode() % 2 == 0;
        }
    }

    public static final class Batched extends AccumulatorEvalFunc<Long> {
        private long sum;

        @Override
        public void accumulate(Tuple arguments) throws IOException {
            sum += checksum(arguments);
        }

        @Override
        public Long getValue() {
            return sum;
        }

        @Override
        public void cleanup() {
            sum = 0;
        }
    }

    public static final class Staged extends EvalFunc<Long> implements Algebraic {
        @Override
        public Long exec(Tuple arguments) throws IOException {
            return checksum(arguments);
        }

        @Override
        public String getInitial() {
            return First.class.getName();
        }

        @Override
        public String getIntermed() {
            return Middle.class.getName();
        }

        @Override
        public String getFinal() {
            return Last.class.getName();
        }
    }

    public static final class First extends EvalFunc<Tuple> {
        @Override
        public Tuple exec(Tuple arguments) throws IOException {
            return TupleFactory.getInstance().newTuple(Long.valueOf(checksum(arguments)));
        }
    }

    public static final class Middle extends EvalFunc<Tuple> {
        @Override
        public Tuple exec(Tuple arguments) throws IOException {
            return TupleFactory.getInstance().newTuple(new Last().exec(arguments));
        }
    }

    public static final class Last extends EvalFunc<Long> {
        @Override
        public Long exec(Tuple arguments) throws IOException {
            long sum = 0;
            for (Tuple partial : (DataBag) arguments.get(0)) {
                sum += (Long) partial.get(0);
            }
            return sum;
        }
    }

    /** As a subclass, it runs Pig's own reader and writer. */
    public static final class Storage extends PigStorage implements CollectableLoadFunc {
        public Storage(String delimiter) {
            super(delimiter);
        }

        @Override
        public void putNext(Tuple row) throws IOException {
            super.putNext((Tuple) onAnyJava(row));
        }

        @Override
        public void ensureAllKeyInstancesInSameSplit() {}
    }

    /** A merge reads its later inputs from the loader itself, without the casts of AS, so the values must have their types. */
    public static final class Indexed extends BinStorage implements CollectableLoadFunc, IndexableLoadFunc {
        private String location;
        private LoadFunc wholeInput;

        @Override
        public void setLocation(String location, Job job) throws IOException {
            this.location = location;
            super.setLocation(location, job);
        }

        @Override
        public void initialize(Configuration settings) throws IOException {
            wholeInput = new ReadToEndLoader(new BinStorage(), settings, location, 0);
        }

        @Override
        public Tuple getNext() throws IOException {
            return wholeInput == null ? super.getNext() : wholeInput.getNext();
        }

        /** Anywhere before the key is near enough. */
        @Override
        public void seekNear(Tuple keys) {}

        @Override
        public void ensureAllKeyInstancesInSameSplit() {}

        @Override
        public void close() {}
    }
}
