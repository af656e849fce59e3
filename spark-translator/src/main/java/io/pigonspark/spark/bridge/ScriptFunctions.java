package io.pigonspark.spark.bridge;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.spark.session.Settings;
import io.pigonspark.spark.shipping.UserCode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Collectors;
import org.apache.pig.ExecType;
import org.apache.pig.FuncSpec;
import org.apache.pig.backend.executionengine.ExecutionEngine;
import org.apache.pig.impl.PigContext;
import org.apache.pig.scripting.ScriptEngine;
import org.jspecify.annotations.Nullable;

/** Finds the functions of a script, through Pig's own adapter for its language. */
final class ScriptFunctions {
    private ScriptFunctions() {}

    /**
     * A language whose interpreter is not in our jar.
     *
     * @param marker a class of the interpreter's
     */
    private record Language(String name, String engine, String marker, String coordinates) {}

    private static final List<Language> LANGUAGES = List.of(new Language(
            "jython",
            "org.apache.pig.scripting.jython.JythonScriptEngine",
            "org/python/core/Py.class",
            "org.python:jython-standalone:2.7.4"));

    /** By the names that a Pig script calls them. */
    static Map<String, FunctionSpec> functions(
            Frontend frontend, Span span, Path script, String written, @Nullable String namespace) throws IOException {
        Optional<Language> language = LANGUAGES.stream()
                .filter(known -> known.name.equals(written) || known.engine.equals(written))
                .findFirst();
        if (language.isPresent()) {
            provide(language.get(), span, frontend.settings());
        }
        FunctionSpec engine =
                new FunctionSpec(span, language.map(Language::engine).orElse(written), List.of());
        UserCode code = frontend.settings().userCode();
        if (code.loader().getResource(engine.name().replace('.', '/') + ".class") == null) {
            throw new ScriptError(
                    ErrorCode.ARGUMENT,
                    span,
                    "there is no scripting language `" + written + "`",
                    "use " + LANGUAGES.stream().map(Language::name).collect(Collectors.joining(", ")));
        }
        Map<String, FunctionSpec> functions = new HashMap<>();
        PigContext context = frontend.ask(engine, ErrorCode.FILE, "cannot load " + script, () -> {
            PigContext filled = new PigContext(new NoEngine(), frontend.properties()) {
                @Override
                public void registerFunction(String name, FuncSpec function) {
                    functions.put(
                            name,
                            new FunctionSpec(
                                    span,
                                    function.getClassName(),
                                    UserClass.of(function).arguments()));
                }
            };
            filled.addScriptFile(script.toString());
            UserClass.of(engine).create(ScriptEngine.class).registerFunctions(script.toString(), namespace, filled);
            return filled;
        });
        context.getScriptFiles().forEach((name, file) -> {
            if (file.isFile()) {
                code.addResource(name, file.toPath());
            }
        });

        return functions;
    }

    private static void provide(Language language, Span span, Settings settings) throws IOException {
        if (settings.userCode().loader().getResource(language.marker) != null) {
            return;
        }
        if (!Artifacts.canUseMaven()) {
            throw new ScriptError(
                    ErrorCode.FILE,
                    span,
                    "the interpreter for " + language.name + " is not on the class path",
                    "add to spark-submit: --packages " + language.coordinates);
        }
        settings.userCode().addInterpreter(Artifacts.fetch(span, language.coordinates, settings));
    }

    /** Pig's adapters fill in a context, which would otherwise make one of Pig's engines. */
    private static final class NoEngine implements ExecType {
        @Override
        public boolean accepts(Properties properties) {
            return false;
        }

        @Override
        public @Nullable ExecutionEngine getExecutionEngine(PigContext context) {
            return null;
        }

        @Override
        public Class<? extends ExecutionEngine> getExecutionEngineClass() {
            return ExecutionEngine.class;
        }

        @Override
        public boolean isLocal() {
            return false;
        }

        @Override
        public String name() {
            return "spark";
        }
    }
}
