package io.pigonspark.spark.bridge;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.planner.plan.Origin;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.kernel.Kernel;
import io.pigonspark.spark.lowering.FunctionCode;
import io.pigonspark.spark.program.Formula;
import io.pigonspark.spark.value.ValueFunction;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.util.ReflectionUtils;
import org.apache.pig.backend.hadoop.HDataType;
import org.apache.pig.impl.io.NullableTuple;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.unsafe.hash.Murmur3_x86_32;
import org.jspecify.annotations.Nullable;

/** PARTITION BY. Its arguments are a dynamic key, Pig's code for the key's type, and the number of parts. */
public final class UserPartitioner implements FunctionCode {
    private final Frontend frontend;
    private final UserClass user;

    UserPartitioner(Frontend frontend, FunctionSpec spec) {
        this.frontend = frontend;
        this.user = UserClass.of(spec);
        frontend.ask(spec, ErrorCode.ARGUMENT, "cannot use " + spec.name(), () -> user.create(Partitioner.class));
    }

    @Override
    public Formula lower(Origin origin, List<Formula> arguments, DataType result) {
        return new Formula.KernelCall(origin, new ChoosePart(user, frontend.snapshot()), arguments, result);
    }

    /** Spark places rows only by a hash, so this gives a number whose hash leads to the chosen part. */
    public static final class ChoosePart extends Kernel {
        private static final int SPARKS_SEED = 42;

        private final UserClass user;
        private final Snapshot snapshot;
        private transient @Nullable Started started;

        private record Started(
                Guest guest,
                Partitioner<Object, Object> partitioner,
                ValueFunction keys,
                Map<Integer, Integer> numbers) {}

        ChoosePart(UserClass user, Snapshot snapshot) {
            this.user = user;
            this.snapshot = snapshot;
        }

        public int invoke(byte @Nullable [] tagged, int type, int parts) {
            if (started == null) {
                started = start(parts);
            }
            Started running = started;
            Object key = running.keys.applyOrNull(tagged);
            return running.guest.run(user, () -> user.name() + " failed on the key " + Failure.preview(key), () -> {
                int part = running.partitioner.getPartition(
                        HDataType.getWritableComparableTypes(key, (byte) type),
                        new NullableTuple(ToPig.tupleOf(List.of())),
                        parts);
                return Optional.ofNullable(running.numbers.get(part))
                        .orElseThrow(() -> new Misfit("it chose part " + part + " of " + parts));
            });
        }

        @SuppressWarnings("unchecked") // Hadoop does not check a partitioner's types either.
        private Started start(int parts) {
            Guest guest = Berth.of(snapshot).function(snapshot, site());
            Partitioner<Object, Object> partitioner = guest.run(user, () -> "cannot make " + user.name(), () -> {
                Partitioner<Object, Object> made = user.create(Partitioner.class);
                ReflectionUtils.setConf(made, guest.job());
                return made;
            });
            Map<Integer, Integer> numbers = new HashMap<>();
            for (int number = 0; numbers.size() < parts; number++) {
                numbers.putIfAbsent(Math.floorMod(Murmur3_x86_32.hashInt(number, SPARKS_SEED), parts), number);
            }
            return new Started(guest, partitioner, ToPig.values(Untyped.DYNAMIC), numbers);
        }
    }
}
