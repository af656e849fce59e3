package io.pigonspark.spark.bridge;

import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.Type;
import io.pigonspark.spark.kernel.CallSite;
import io.pigonspark.spark.nested.Reducer;
import io.pigonspark.spark.value.LargeBag;
import io.pigonspark.spark.value.ValueFunction;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.InterSedes;
import org.apache.pig.data.InterSedesFactory;
import org.apache.pig.data.SingleTupleBag;
import org.apache.pig.data.Tuple;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** The ways in which a function is given the rows of a bag. None holds more of them in memory than fit. */
record BagReducers(Snapshot snapshot, CallSite site, Shape shape) implements Serializable {
    private static final InterSedes PIGS_FORMAT = InterSedesFactory.getInterSedesInstance();

    private static final int COMBINED_AT_ONCE = 1000;

    /**
     * @param constants the arguments, with null in the bag's place
     * @param members the bag's schema
     */
    record Shape(List<Object> constants, int bagAt, Schema members, Type result) implements Serializable {
        Tuple arguments(@Nullable DataBag bag) {
            List<Object> values = new ArrayList<>(constants);
            values.set(bagAt, bag);
            return ToPig.tupleOf(values);
        }

        /** Only an Algebraic function's first stage is given the other arguments. */
        Shape bagAlone() {
            return new Shape(Collections.singletonList(null), 0, members, result);
        }
    }

    private FunctionInstance instance(FunctionSetup setup, ValueFunction result) {
        return new FunctionInstance(setup, snapshot, site, result);
    }

    /** One call of {@code exec} with all of the bag. */
    Reducer.Factory whole(FunctionSetup setup) {
        return () -> new Whole(instance(setup, FromPig.ofGroup(shape.result, site)), shape, ToPig.rows(shape.members));
    }

    Reducer.Factory accumulating(FunctionSetup setup) {
        return () -> new Accumulating(
                instance(setup, FromPig.ofGroup(shape.result, site)),
                shape,
                site.hadoop().value().value().getInt("pig.accumulative.batchsize", 20_000));
    }

    /** The first two stages of an Algebraic function, which give a tuple in Pig's own binary form. */
    Reducer.Factory partial(FunctionSetup initial, FunctionSetup intermediate) {
        return () -> new Partial(instance(initial, ToPig::copy), instance(intermediate, ToPig::copy), shape);
    }

    Reducer.Factory last(FunctionSetup setup) {
        return () -> new Whole(
                instance(setup, FromPig.ofGroup(shape.result, site)),
                shape.bagAlone(),
                row -> read(row.getUTF8String(0)));
    }

    private static UTF8String write(@Nullable Object tuple) {
        DataOutputBuffer out = new DataOutputBuffer();
        try {
            PIGS_FORMAT.writeDatum(out, tuple);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return UTF8String.fromBytes(out.getData(), 0, out.getLength());
    }

    private static Tuple read(UTF8String bytes) {
        try {
            return (Tuple) PIGS_FORMAT.readDatum(new DataInputStream(new ByteArrayInputStream(bytes.getBytes())));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static final class Whole extends Reducer {
        private final FunctionInstance function;
        private final Shape shape;
        private final Function<InternalRow, Tuple> tuples;
        private List<Tuple> few = new ArrayList<>();
        private @Nullable DataBag many;

        Whole(FunctionInstance function, Shape shape, Function<InternalRow, Tuple> tuples) {
            this.function = function;
            this.shape = shape;
            this.tuples = tuples;
        }

        @Override
        protected void add(InternalRow row) {
            if (many == null && few.size() == SpillingBag.FEW) {
                many = new SpillingBag();
                few.forEach(many::add);
            }
            if (many == null) {
                few.add(tuples.apply(row));
            } else {
                many.add(tuples.apply(row));
            }
        }

        @Override
        protected @Nullable Object take() {
            DataBag bag = many != null ? many : new ToPig.HeldBag(few);
            // This removes the file that the bag has spilt to.
            Runnable release = many != null ? many::clear : () -> {};
            many = null;
            few = new ArrayList<>();
            Object result = null;
            try {
                result = function.exec(shape.arguments(bag));
                return result;
            } finally {
                if (result instanceof LargeBag large) {
                    large.onClose(release);
                } else {
                    release.run();
                }
            }
        }

        @Override
        protected @Nullable Object ofNull() {
            return function.exec(shape.arguments(null));
        }
    }

    private static final class Accumulating extends Reducer {
        private final FunctionInstance function;
        private final Shape shape;
        private final Function<InternalRow, Tuple> tuples;
        private final int batchSize;
        private List<Tuple> batch = new ArrayList<>();
        private boolean first = true;

        Accumulating(FunctionInstance function, Shape shape, int batchSize) {
            this.function = function;
            this.shape = shape;
            this.tuples = ToPig.rows(shape.members);
            this.batchSize = Math.max(1, batchSize);
        }

        @Override
        protected void add(InternalRow row) {
            if (batch.size() == batchSize) {
                pass();
            }
            batch.add(tuples.apply(row));
        }

        private Tuple pass() {
            Tuple arguments = shape.arguments(new ToPig.HeldBag(batch));
            function.accumulate(arguments, first);
            batch = new ArrayList<>();
            first = false;
            return arguments;
        }

        @Override
        protected @Nullable Object take() {
            Tuple last = pass();
            first = true;
            return function.accumulated(last);
        }
    }

    private static final class Partial extends Reducer {
        private final FunctionInstance initial;
        private final FunctionInstance intermediate;
        private final Shape shape;
        private final Function<InternalRow, Tuple> tuples;

        /** The results so far. Those of a higher level each sum up many more rows, so that no row is merged often. */
        private final List<List<Tuple>> levels = new ArrayList<>();

        Partial(FunctionInstance initial, FunctionInstance intermediate, Shape shape) {
            this.initial = initial;
            this.intermediate = intermediate;
            this.shape = shape;
            this.tuples = ToPig.rows(shape.members);
        }

        @Override
        protected void add(InternalRow row) {
            add(0, initial.exec(shape.arguments(new SingleTupleBag(tuples.apply(row)))));
        }

        private void add(int level, @Nullable Object result) {
            if (level == levels.size()) {
                levels.add(new ArrayList<>());
            }
            levels.get(level).add((Tuple) result);
            if (levels.get(level).size() == COMBINED_AT_ONCE) {
                add(level + 1, combine(levels.set(level, new ArrayList<>())));
            }
        }

        private @Nullable Object combine(List<Tuple> results) {
            return intermediate.exec(ToPig.tupleOfBag(results));
        }

        @Override
        protected Object take() {
            List<Tuple> results = new ArrayList<>();
            levels.forEach(level -> results.addAll(0, level));
            levels.clear();
            return write(combine(results));
        }
    }
}
