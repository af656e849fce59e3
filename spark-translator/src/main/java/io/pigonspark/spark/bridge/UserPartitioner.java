package io.pigonspark.spark.bridge;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.planner.plan.Origin;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.kernel.Kernel;
import io.pigonspark.spark.lowering.FunctionCode;
import io.pigonspark.spark.program.Formula;
import io.pigonspark.spark.value.ValueFunction;
import java.util.List;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.util.ReflectionUtils;
import org.apache.pig.backend.hadoop.HDataType;
import org.apache.pig.impl.io.NullableTuple;
import org.apache.spark.sql.types.DataType;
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

    public static final class ChoosePart extends Kernel {

        private final UserClass user;
        private final Snapshot snapshot;
        private transient @Nullable Started started;

        private record Started(Guest guest, Partitioner<Object, Object> partitioner, ValueFunction keys) {}

        ChoosePart(UserClass user, Snapshot snapshot) {
            this.user = user;
            this.snapshot = snapshot;
        }

        public int invoke(byte @Nullable [] tagged, int type, int parts) {
            if (started == null) {
                started = start();
            }
            Started running = started;
            Object key = running.keys.applyOrNull(tagged);
            return running.guest.run(user, () -> user.name() + " failed on the key " + Failure.preview(key), () -> {
                int part = running.partitioner.getPartition(
                        HDataType.getWritableComparableTypes(key, (byte) type),
                        new NullableTuple(ToPig.tupleOf(List.of())),
                        parts);
                if (part < 0 || part >= parts) {
                    throw new Misfit("it chose part " + part + " of " + parts);
                }
                return part;
            });
        }

        @SuppressWarnings("unchecked") // Hadoop does not check a partitioner's types either.
        private Started start() {
            Guest guest = Berth.of(snapshot).function(snapshot, List.of(), site());
            Partitioner<Object, Object> partitioner = guest.run(user, () -> "cannot make " + user.name(), () -> {
                Partitioner<Object, Object> made = user.create(Partitioner.class);
                ReflectionUtils.setConf(made, guest.job());
                return made;
            });
            return new Started(guest, partitioner, ToPig.values(Untyped.DYNAMIC));
        }
    }
}
