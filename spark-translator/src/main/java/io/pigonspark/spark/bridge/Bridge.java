package io.pigonspark.spark.bridge;

import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.planner.analysis.Catalog;
import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.spark.format.Loader;
import io.pigonspark.spark.format.Storer;
import io.pigonspark.spark.session.Settings;
import io.pigonspark.spark.stream.LineParser;
import io.pigonspark.spark.stream.LineWriter;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The user's code in one run of a script. Pig's own classes are loaded only once some is asked for. */
public final class Bridge {
    private final Settings settings;
    private final Registry registry;
    private @Nullable Frontend frontend;

    public Bridge(Settings settings, Consumer<ScriptError> warnings) {
        this.settings = settings;
        this.registry = new Registry(settings, warnings, this::frontend);
    }

    public Registry registry() {
        return registry;
    }

    private Frontend frontend() {
        if (frontend == null) {
            frontend = new Frontend(settings, () -> Registry.imports(settings));
        }
        return frontend;
    }

    /** For calls that are planned one by one: a task must make all of a script's functions before it calls the first. */
    public void expectScriptedFunctions() {
        registry.scriptedFunctions().values().forEach(spec -> frontend().noteUse(UserClass.of(spec)));
    }

    /** Here and below, the spec has a class's full name. */
    public Catalog.PigFunction function(String name, FunctionSpec spec) {
        HiveLibrary.provideFor(spec, settings);
        return new UserFunction(frontend(), name, spec);
    }

    public Catalog.PigFunction method(Span span, @Nullable String className, String method) {
        return function(
                method,
                new FunctionSpec(span, JavaMethod.class.getName(), List.of(Objects.toString(className, ""), method)));
    }

    public Loader loader(Location location, FunctionSpec spec, Schema declared) {
        return UserLoad.of(frontend(), location, spec, declared);
    }

    public Storer storer(Location location, FunctionSpec spec) {
        return new UserStore(frontend(), location, spec);
    }

    public Expression.Implementation partitioner(FunctionSpec spec) {
        return new UserPartitioner(frontend(), spec);
    }

    public LineWriter lineWriter(FunctionSpec spec) {
        return UserLines.writer(frontend(), spec);
    }

    public LineParser lineParser(FunctionSpec spec) {
        return UserLines.parser(frontend(), spec);
    }

    /** Runs a driver script, whose path is the first argument. Gives, for each run that it made, whether that succeeded. */
    public List<Boolean> drive(Language language, Span script, List<String> arguments, DriverHost host)
            throws IOException {
        return new DriverScript(frontend(), registry, host, script, language).main(arguments);
    }
}
