package io.pigonspark.spark;

import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.parser.syntax.Operator;
import io.pigonspark.parser.syntax.StreamCommand;
import io.pigonspark.planner.analysis.Catalog;
import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Program;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.plan.Source;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.spark.bridge.Bridge;
import io.pigonspark.spark.format.Formats;
import io.pigonspark.spark.format.Loader;
import io.pigonspark.spark.format.NativeJob;
import io.pigonspark.spark.format.Storer;
import io.pigonspark.spark.function.Builtin;
import io.pigonspark.spark.function.Builtins;
import io.pigonspark.spark.session.Settings;
import io.pigonspark.spark.stream.DelimitedLines;
import io.pigonspark.spark.stream.StreamProgram;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions, formats and programs that run on Spark: ours where we have them, and otherwise the user's classes. */
public final class SparkCatalog implements Catalog {
    private final Settings settings;
    private final Bridge bridge;
    private final Formats formats;

    public SparkCatalog(Settings settings, Bridge bridge) {
        this.settings = settings;
        this.bridge = bridge;
        this.formats = new Formats(settings);
    }

    @Override
    public Optional<String> setting(String key) {
        return settings.get(key);
    }

    @Override
    public PigFunction function(FunctionSpec written) {
        FunctionSpec spec = bridge.registry()
                .scripted(written)
                .orElseGet(() -> resolve(written, "function", Builtins::has, Builtins::names));
        Supplier<PigFunction> bridged = () -> bridge.function(written.name(), spec);
        return Builtins.has(spec.name()) ? Builtins.find(spec.name(), spec.arguments(), bridged) : bridged.get();
    }

    @Override
    public PigFunction method(Span span, @Nullable String className, String method) {
        return bridge.method(span, className, method);
    }

    @Override
    public Source source(Location location, @Nullable FunctionSpec using, Schema declared) {
        FunctionSpec written = Formats.loaderOf(settings, location, using);
        FunctionSpec spec = resolve(written, "loader", formats::hasLoader, formats::classNames);
        return formats.loader(spec.name(), location, written).orElseGet(() -> bridge.loader(location, spec, declared));
    }

    public Storer storer(Location location, @Nullable FunctionSpec using) {
        FunctionSpec written = Formats.storerOf(settings, location, using);
        FunctionSpec spec = resolve(written, "storer", formats::hasStorer, formats::classNames);
        return formats.storer(spec.name(), location, written).orElseGet(() -> bridge.storer(location, spec));
    }

    @Override
    public Source afterJob(Operator.Native job, Relation input, @Nullable FunctionSpec storer, Source output) {
        return new NativeJob(job, input, storer(job.store().location(), storer), (Loader) output);
    }

    @Override
    public Program program(Span span, StreamCommand command) {
        return new StreamProgram(
                settings,
                span,
                command,
                written -> serializer(written, DelimitedLines::of, bridge::lineWriter),
                written -> serializer(written, DelimitedLines::of, bridge::lineParser));
    }

    private <T> T serializer(FunctionSpec written, Function<FunctionSpec, T> ours, Function<FunctionSpec, T> users) {
        FunctionSpec spec = resolve(
                written, "serialiser", DelimitedLines.CLASS_NAME::equals, () -> List.of(DelimitedLines.CLASS_NAME));
        return spec.name().equals(DelimitedLines.CLASS_NAME) ? ours.apply(written) : users.apply(spec);
    }

    @Override
    public Expression.Implementation partitioner(Span span, String className) {
        return bridge.partitioner(
                resolve(new FunctionSpec(span, className, List.of()), "partitioner", name -> false, List::of));
    }

    /** The spec with its class's full name. */
    private FunctionSpec resolve(
            FunctionSpec written, String role, Predicate<String> isOurs, Supplier<List<String>> ours) {
        String name = bridge.registry()
                .resolve(written, isOurs)
                .orElseThrow(() -> bridge.registry().unknown(written, role, ours.get()));
        return new FunctionSpec(written.span(), name, written.arguments());
    }

    /** The functions that a script can name as things stand, without the classes in its jars. */
    public List<String> functionNames() {
        return Stream.concat(
                        Builtins.families().values().stream()
                                .flatMap(List::stream)
                                .map(Builtin::name),
                        bridge.registry().scriptedNames().stream())
                .toList();
    }

    /** The loaders and storers of ours, as a script names them. */
    public List<String> formatNames() {
        return formats.classNames().stream()
                .map(name -> name.replace(BUILT_IN, ""))
                .toList();
    }
}
