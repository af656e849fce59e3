package io.pigonspark.spark.format;

import io.pigonspark.parser.syntax.Operator;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** What a MAPREDUCE loads. Its job must have run, on the stored rows of {@code input}, before this is opened. */
public final class NativeJob implements Loader {
    private final Operator.Native statement;
    private final Relation input;
    private final Storer storer;
    private final Loader output;

    public NativeJob(Operator.Native statement, Relation input, Storer storer, Loader output) {
        this.statement = statement;
        this.input = input;
        this.storer = storer;
        this.output = output;
    }

    public Operator.Native statement() {
        return statement;
    }

    public Relation input() {
        return input;
    }

    public Storer storer() {
        return storer;
    }

    @Override
    public String location() {
        return output.location();
    }

    @Override
    public Untyped untyped() {
        return output.untyped();
    }

    @Override
    public Optional<Schema> storedSchema() {
        return output.storedSchema();
    }

    @Override
    public boolean reads(Type type) {
        return output.reads(type);
    }

    @Override
    public boolean dependsOn(Path written) {
        return output.dependsOn(written) || Loader.allOf(input).stream().anyMatch(loader -> loader.dependsOn(written));
    }

    @Override
    public Input open() {
        return output.open();
    }
}
