package io.pigonspark.spark.bridge;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.spark.format.InputFiles;
import io.pigonspark.spark.session.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.pig.FuncSpec;
import org.apache.pig.LoadFunc;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POStore;
import org.apache.pig.builtin.PigStorage;
import org.apache.pig.impl.io.FileSpec;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.apache.pig.impl.plan.OperatorKey;
import org.apache.pig.impl.util.JarManager;
import org.apache.pig.impl.util.ObjectSerializer;
import org.apache.pig.parser.SourceLocation;
import org.apache.pig.scripting.ScriptEngine;
import org.apache.pig.scripting.ScriptPigContext;
import org.apache.pig.tools.pigstats.OutputStats;
import org.apache.pig.tools.pigstats.PigStats;
import org.apache.pig.tools.pigstats.ScriptState;
import org.apache.pig.tools.pigstats.mapreduce.MRScriptState;
import org.jspecify.annotations.Nullable;

/** A script in another language that drives Pig through {@code Pig.compile(...).bind(...).run()}. */
public final class DriverScript extends ScriptContext {
    private final transient Frontend frontend;
    private final transient Registry registry;
    private final transient DriverHost host;
    private final transient Span span;
    private final transient Language language;
    private final transient List<String> definitions = new ArrayList<>();
    private final transient List<PigStats> runs = new ArrayList<>();

    DriverScript(Frontend frontend, Registry registry, DriverHost host, Span span, Language language) {
        super(frontend, span, registry.scriptedFunctions());
        this.frontend = frontend;
        this.registry = registry;
        this.host = host;
        this.span = span;
        this.language = language;
    }

    /** The one that is running on this thread. */
    public static DriverScript current() throws IOException {
        ScriptPigContext context = ScriptPigContext.get();
        if (context == null || !(context.getPigContext() instanceof DriverScript script)) {
            throw new IOException("only the main thread of a driver script can run Pig");
        }
        return script;
    }

    /** The arguments begin with the script's path. Gives, for each run, whether it succeeded. */
    List<Boolean> main(List<String> arguments) throws IOException {
        if (language == Language.JRUBY || language == Language.STREAMING_PYTHON) {
            throw new ScriptError(
                    ErrorCode.UNSUPPORTED,
                    span,
                    "Pig has no driver scripts in " + language,
                    "they can be in jython, javascript or groovy");
        }
        language.provide(span, frontend.settings());
        // Its own functions run on executors.
        addScriptFile(arguments.get(0));
        getProperties()
                .setProperty(PIG_CMD_ARGS_REMAINDERS, ObjectSerializer.serialize(arguments.toArray(String[]::new)));
        // For `import *` Jython indexes jars. All of Spark's would take longer than most scripts do.
        System.getProperties().putIfAbsent("pigonspark.jar", JarManager.findContainingJar(DriverScript.class));
        System.getProperties().putIfAbsent("python.packages.paths", "pigonspark.jar");
        frontend.apart().ask(language.adapter(span), ErrorCode.ARGUMENT, "the script failed", () -> {
            return UserClass.of(language.adapter(span))
                    .create(ScriptEngine.class)
                    .run(this, arguments.get(0));
        });
        return runs.stream().map(PigStats::isSuccessful).toList();
    }

    public void define(String alias, String definition) {
        definitions.add("DEFINE " + alias + " " + definition + ";");
    }

    /** The text with the DEFINEs so far. They share its first line, so that errors have the script's own line numbers. */
    public SourceFile compile(String name, String text) {
        return new SourceFile(
                name,
                String.join(" ", definitions)
                        + (definitions.isEmpty() || !text.matches("(?s)[ \t]*%.*") ? "" : "\n")
                        + text);
    }

    public void set(String key, String value) {
        frontend.settings().set(key, value, "the driver script");
        getProperties().setProperty(key, value);
    }

    public void registerJar(String path) throws IOException {
        hosted(() -> {
            registry.register(span, path);
            return path;
        });
    }

    public void registerScript(String path, @Nullable String namespace) throws IOException {
        hosted(() -> {
            registry.register(span, path, language.toString(), namespace);
            return path;
        });
    }

    /** Runs one of Hadoop's shell commands, and gives its exit code. */
    public int fs(String command) throws IOException {
        try {
            host.run(
                    new SourceFile(
                            "Pig.fs",
                            "fs " + (command.strip().startsWith("-") ? "" : "-")
                                    + command.strip().replace("$", "\\$")),
                    List.of());
            return 0;
        } catch (ScriptError e) {
            // The shell has printed the cause.
            return 1;
        }
    }

    public PigStats run(SourceFile script, List<String> parameters) throws IOException {
        long started = System.currentTimeMillis();
        DriverHost.Outcome outcome = hosted(() -> host.run(script, parameters));
        List<OutputStats> outputs = new ArrayList<>();
        for (DriverHost.Output output : outcome.outputs()) {
            outputs.add(stats(output));
        }
        // The stats read their script and its properties from here.
        ScriptState state =
                ScriptState.start(new MRScriptState(UUID.randomUUID().toString()));
        state.setPigContext(this);
        state.setScript(script.text());
        runs.add(PigStats.start(new RunStats(this, started, outcome, outputs)));
        return runs.get(runs.size() - 1);
    }

    public void inspect(SourceFile script, List<String> parameters, String command) throws IOException {
        hosted(() -> {
            host.inspect(script, parameters, command);
            return command;
        });
    }

    private OutputStats stats(DriverHost.Output output) throws IOException {
        Settings settings = frontend.settings();
        boolean isFolder = output.error() == null
                && Places.isOnFileSystem(
                        LoadFunc.getAbsolutePath(output.location(), settings.workingDirectory()), settings.hadoop());
        Path folder = isFolder ? settings.resolve(output.location(), span) : null;
        long bytes = folder != null && folder.getFileSystem(settings.hadoop()).exists(folder)
                ? new InputFiles(settings, new Location(span, folder.toString()))
                        .list().stream().mapToLong(FileStatus::getLen).sum()
                : -1;
        String location = folder != null ? folder.toString() : output.location();
        OutputStats stats = new OutputStats(location, bytes, output.records(), output.error() == null);
        // From this, the stats know their alias and how to read the rows back.
        POStore store = new POStore(new OperatorKey());
        store.addOriginalLocation(output.alias(), new SourceLocation());
        store.setSFile(new FileSpec(
                location,
                output.storer() == null
                        ? new FuncSpec(PigStorage.class.getName())
                        : new FuncSpec(
                                output.storer().name(),
                                output.storer().arguments().toArray(String[]::new))));
        stats.setPOStore(store);
        return stats;
    }

    /** Runs our own code for the script, which can catch a fault as it would Pig's. */
    private <T> T hosted(Supplier<T> work) throws IOException {
        ClassLoader before = Guest.swapLoader(DriverScript.class.getClassLoader());
        try {
            return work.get();
        } catch (ScriptError e) {
            throw new FrontendException(e.getMessage(), e);
        } finally {
            Guest.swapLoader(before);
        }
    }
}
