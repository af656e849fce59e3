package io.pigonspark.spark.bridge;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.pig.Accumulator;
import org.apache.pig.Algebraic;
import org.apache.pig.EvalFunc;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.SingleTupleBag;
import org.apache.pig.data.Tuple;
import org.jspecify.annotations.Nullable;

/** Runs the stages of an Algebraic function one after the other, as Pig's combiner would. */
final class InStages extends EvalFunc<Object> implements Accumulator<Object> {
    private final EvalFunc<?> initial;
    private final EvalFunc<?> intermediate;
    private final EvalFunc<?> last;
    private final List<Tuple> partials = new ArrayList<>();

    InStages(FunctionSetup setup, Algebraic function, Guest guest) throws IOException {
        initial = setup.stage(function.getInitial()).start(guest);
        intermediate = setup.stage(function.getIntermed()).start(guest);
        last = setup.stage(function.getFinal()).start(guest);
    }

    @Override
    public @Nullable Object exec(Tuple input) throws IOException {
        cleanup();
        accumulate(input);
        return result();
    }

    @Override
    public void accumulate(Tuple input) throws IOException {
        int bagAt =
                input.getAll().stream().map(DataBag.class::isInstance).toList().indexOf(true);
        if (bagAt < 0) {
            throw new Misfit("it needs a bag");
        }
        List<Tuple> results = new ArrayList<>();
        for (Tuple member : (DataBag) input.get(bagAt)) {
            Tuple arguments = ToPig.copy(input);
            arguments.set(bagAt, new SingleTupleBag(member));
            results.add(ToPig.copy(initial.exec(arguments)));
        }
        partials.add(ToPig.copy(intermediate.exec(ToPig.tupleOfBag(results))));
    }

    @Override
    public @Nullable Object getValue() {
        try {
            return result();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private @Nullable Object result() throws IOException {
        return last.exec(ToPig.tupleOfBag(new ArrayList<>(partials)));
    }

    @Override
    public void cleanup() {
        partials.clear();
    }

    @Override
    public void finish() {
        List.of(initial, intermediate, last).forEach(EvalFunc::finish);
    }
}
