package io.pigonspark.spark.bridge;

import io.pigonspark.planner.plan.Origin;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.Type;
import io.pigonspark.spark.kernel.Kernel;
import io.pigonspark.spark.lowering.FunctionCode;
import io.pigonspark.spark.program.Formula;
import io.pigonspark.spark.value.Values;
import java.util.List;
import java.util.function.Function;
import org.apache.pig.data.Tuple;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** A call of a function of the user's, whose arguments come as one tuple. Each is a call site of its own, so none equals another. */
public final class RowCall implements FunctionCode {
    private final Frontend frontend;
    private final FunctionSetup setup;
    private final Schema arguments;
    private final Type result;
    private final boolean wantsEndOfInput;

    RowCall(Frontend frontend, FunctionSetup setup, Schema arguments, Type result, boolean wantsEndOfInput) {
        this.frontend = frontend;
        this.setup = setup;
        this.arguments = arguments;
        this.result = result;
        this.wantsEndOfInput = wantsEndOfInput;
    }

    @Override
    public Formula lower(Origin origin, List<Formula> values, DataType type) {
        return new Formula.KernelCall(
                origin, new Exec(setup, frontend.snapshot(), arguments, result).pinned(), values, type);
    }

    @Override
    public boolean isRepeatable() {
        return false;
    }

    @Override
    public boolean isUsers() {
        return true;
    }

    @Override
    public boolean wantsEndOfInput() {
        return wantsEndOfInput;
    }

    public static final class Exec extends Kernel {
        private final FunctionSetup setup;
        private final Snapshot snapshot;
        private final Schema arguments;
        private final Type result;
        private transient @Nullable Started started;

        private record Started(FunctionInstance instance, Function<InternalRow, Tuple> tuples) {}

        Exec(FunctionSetup setup, Snapshot snapshot, Schema arguments, Type result) {
            this.setup = setup;
            this.snapshot = snapshot;
            this.arguments = arguments;
            this.result = result;
        }

        @Override
        public String name() {
            return setup.name().replaceAll(".*\\.|\\W", "");
        }

        public @Nullable Object invoke(InternalRow values) {
            Started running = started();
            return running.instance.exec(running.tuples.apply(values));
        }

        public @Nullable Object invoke(ArrayData values) {
            return invoke(Values.row(values));
        }

        public @Nullable Object invoke(InternalRow values, boolean ended) {
            started().instance.function().setEndOfAllInput(ended);
            return invoke(values);
        }

        public @Nullable Object invoke(@Nullable ArrayData values, boolean ended) {
            return invoke(Values.row(values == null ? Values.array(List.of()) : values), ended);
        }

        private Started started() {
            if (started == null) {
                started = new Started(
                        new FunctionInstance(setup, snapshot, site(), FromPig.values(result)), ToPig.rows(arguments));
            }
            return started;
        }
    }
}
