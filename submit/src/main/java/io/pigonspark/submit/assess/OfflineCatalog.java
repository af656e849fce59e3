package io.pigonspark.submit.assess;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.parser.syntax.Operator;
import io.pigonspark.parser.syntax.StreamCommand;
import io.pigonspark.planner.analysis.Catalog;
import io.pigonspark.planner.analysis.Named;
import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Origin;
import io.pigonspark.planner.plan.Program;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.plan.Source;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.format.Formats;
import io.pigonspark.spark.format.Loader;
import io.pigonspark.spark.format.text.TextLoad;
import io.pigonspark.spark.function.Builtins;
import io.pigonspark.spark.session.Settings;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Our functions and formats, with stand-ins for all that only the user's code or data could tell. */
final class OfflineCatalog implements Catalog {
    private static final Map<String, String> SERVICES = Map.of(
            "HCatLoader",
            "a Hive metastore",
            "HCatStorer",
            "a Hive metastore",
            "HBaseStorage",
            "HBase",
            "AccumuloStorage",
            "Accumulo",
            "DBStorage",
            "a database, and its JDBC driver");

    /** With these settings a loader checks its arguments, and gets no further. */
    private static final Formats FORMATS = new Formats(offline());

    private final Settings settings;
    private final Provisions provisions;
    private final Assessment assessment;
    private final Doubts doubts;

    /** Raised where a file system or Spark would be asked. */
    private static final class NeedsData extends RuntimeException {
        NeedsData() {
            super(null, null, false, false);
        }
    }

    private record Unread(String location, Untyped untyped, Optional<Schema> storedSchema) implements Source {}

    private record Unrun(String commandLine, Untyped untyped) implements Program {}

    OfflineCatalog(Settings settings, Provisions provisions, Assessment assessment, Doubts doubts) {
        this.settings = settings;
        this.provisions = provisions;
        this.assessment = assessment;
        this.doubts = doubts;
    }

    private static Settings offline() {
        Settings settings = new Settings(() -> {
            throw new NeedsData();
        });
        settings.changeDirectory(new org.apache.hadoop.fs.Path("file:/"));
        return settings;
    }

    @Override
    public Optional<String> setting(String key) {
        return settings.get(key);
    }

    @Override
    public PigFunction function(FunctionSpec spec) {
        Optional<String> name = provisions.resolve(spec, Builtins::has);
        if (name.filter(Builtins::has).isPresent()) {
            PigFunction builtIn = Builtins.find(name.get(), spec.arguments(), this::unknownFunction);
            return new PigFunction() {
                @Override
                public Named bind(Origin origin, Span call, List<Named> arguments) {
                    Departures.ofCall(name.get(), call, arguments).ifPresent(assessment::add);
                    return builtIn.bind(origin, call, arguments);
                }

                @Override
                public boolean defaultsToRow() {
                    return builtIn.defaultsToRow();
                }
            };
        }
        if (name.isEmpty() && !provisions.isScripted(spec.name())) {
            provisions.lack(
                    spec, Builtins.names().stream().map(BUILT_IN::concat).toList());
        }
        Departures.ofClass(spec).forEach(assessment::add);
        return unknownFunction();
    }

    private PigFunction unknownFunction() {
        return (origin, call, arguments) -> {
            doubts.raise(Doubts.Level.TYPES);
            return new Named(new Expression.Call(
                    "UDF", () -> false, arguments.stream().map(Named::value).toList(), Untyped.DYNAMIC));
        };
    }

    @Override
    public PigFunction method(Span span, @Nullable String className, String method) {
        return unknownFunction();
    }

    @Override
    public Source source(Location written, @Nullable FunctionSpec using, Schema declared) {
        Location location = filled(written);
        FunctionSpec spec = Formats.loaderOf(settings, location, using);
        try {
            Optional<Loader> loader =
                    format(spec, FORMATS::hasLoader).flatMap(name -> FORMATS.loader(name, location, spec));
            if (loader.orElse(null) instanceof TextLoad text) {
                doubts.raise(
                        !text.takesSchemaFile()
                                ? Doubts.Level.NONE
                                : String.join(" ", spec.arguments()).contains("-schema")
                                        ? Doubts.Level.FIELDS
                                        : Doubts.Level.SCHEMA_FILE);
                return new Unread(location.path(), text.untyped(), Optional.empty());
            }
            if (loader.isPresent()) {
                return new Unread(
                        location.path(), loader.get().untyped(), loader.get().storedSchema());
            }
        } catch (NeedsData e) {
            // The schema is in the files.
        }
        doubts.raise(Doubts.Level.FIELDS);
        return new Unread(location.path(), Untyped.DYNAMIC, Optional.empty());
    }

    /** Checks a storer's arguments. */
    void storer(Location written, @Nullable FunctionSpec using) {
        Location location = filled(written);
        FunctionSpec spec = Formats.storerOf(settings, location, using);
        try {
            format(spec, FORMATS::hasStorer).ifPresent(name -> FORMATS.storer(name, location, spec));
        } catch (NeedsData e) {
            // Its schema is in a file.
        }
    }

    /** An empty %default is how many scripts ask for a path. */
    private Location filled(Location location) {
        String name = location.span().text().replaceAll("\\W", "");
        if (!location.path().isEmpty() || name.isEmpty()) {
            return location;
        }
        assessment.add(new Remark(
                Remark.Topic.PARAMETER,
                name,
                location.span(),
                "the parameter `" + name + "` is empty, and a path cannot be",
                null));
        return new Location(location.span(), name);
    }

    /** The class's full name, if it can be made without running code of the user's or starting Spark. */
    private Optional<String> format(FunctionSpec spec, Predicate<String> isOurs) {
        String service = SERVICES.get(spec.name().replaceFirst(".*\\.", ""));
        Optional<String> name = provisions.resolve(spec, isOurs);
        Departures.ofClass(spec).forEach(assessment::add);
        if (service != null) {
            assessment.add(
                    new Remark(Remark.Topic.SERVICE, service, spec.span(), spec.name() + " needs " + service, null));
        }
        if (name.isEmpty()) {
            provisions.lack(spec, FORMATS.classNames());
        }
        boolean namesClass = spec.name().endsWith("AvroStorage")
                && String.join(" ", spec.arguments()).matches("(?s).*(-c|schemaclass)\\b.*");
        return name.filter(found -> service == null && !namesClass && !found.endsWith("SparkStorage"));
    }

    @Override
    public Source afterJob(Operator.Native job, Relation input, @Nullable FunctionSpec storer, Source output) {
        provisions.file(job.jar(), job.span(), "MapReduce jar");
        storer(job.store().location(), storer);
        return output;
    }

    @Override
    public Program program(Span span, StreamCommand command) {
        if (command.commandLine().isBlank()) {
            throw new ScriptError(ErrorCode.ARGUMENT, span, "the command is empty");
        }
        command.shipped().stream()
                .filter(file -> !Files.isDirectory(assessment.script.resolveSibling(file)))
                .forEach(file -> provisions.file(file, span, "shipped file"));
        assessment.add(new Remark(
                Remark.Topic.UNCHECKED,
                "STREAM",
                span,
                "each executor must be able to run `" + command.commandLine() + "`",
                null));
        Stream.concat(command.inputs().stream(), command.outputs().stream())
                .flatMap(end -> Stream.ofNullable(end.serializer()))
                .forEach(this::require);
        return new Unrun(command.commandLine(), Untyped.TEXT);
    }

    @Override
    public Expression.Implementation partitioner(Span span, String className) {
        require(new FunctionSpec(span, className, List.of()));
        return () -> true;
    }

    private void require(FunctionSpec spec) {
        if (provisions.resolve(spec, name -> false).isEmpty()) {
            provisions.lack(spec, List.of());
        }
    }
}
