package io.pigonspark.spark.bridge;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.spark.shipping.UserCode;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.pig.ExecType;
import org.apache.pig.FuncSpec;
import org.apache.pig.PigConfiguration;
import org.apache.pig.impl.PigContext;
import org.apache.pig.scripting.ScriptEngine;
import org.jspecify.annotations.Nullable;

/** What Pig's adapter for a language tells of a script: its functions, and the files that it has loaded. */
class ScriptContext extends PigContext {
    private final transient Frontend frontend;
    private final transient Span span;
    private final transient Map<String, FunctionSpec> functions;

    /** The functions are put into {@code functions}, by the names that a Pig script calls them. */
    ScriptContext(Frontend frontend, Span span, Map<String, FunctionSpec> functions) {
        super(ExecType.LOCAL, frontend.properties());
        this.frontend = frontend;
        this.span = span;
        this.functions = functions;
        getProperties().putIfAbsent(PigConfiguration.PIG_STREAMING_UDF_PYTHON_COMMAND, "python3");
    }

    static void register(
            Frontend frontend,
            Span span,
            Path script,
            Language language,
            @Nullable String namespace,
            Map<String, FunctionSpec> functions)
            throws IOException {
        language.provide(span, frontend.settings());
        frontend.ask(language.adapter(span), ErrorCode.ARGUMENT, "cannot load " + script, () -> {
            ScriptContext context = new ScriptContext(frontend, span, functions);
            context.addScriptFile(script.toString());
            UserClass.of(language.adapter(span))
                    .create(ScriptEngine.class)
                    .registerFunctions(script.toString(), namespace, context);
            return context;
        });
    }

    @Override
    public void registerFunction(String name, FuncSpec function) {
        UserClass user = UserClass.of(function);
        functions.put(
                name,
                new FunctionSpec(
                        span,
                        user.name().equals("StreamingUDF") ? PythonFunction.class.getName() : user.name(),
                        user.arguments()));
    }

    @Override
    public void addScriptFile(String name, String path) {
        Path file = Path.of(path).toAbsolutePath().normalize();
        Path here = Path.of("").toAbsolutePath();
        UserCode code = frontend.settings().userCode();
        if (Files.isRegularFile(file)) {
            code.addResource(name.replaceFirst("^/", ""), file);
            // JRuby reports the full path of a file that a script has asked for by a relative one.
            if (file.startsWith(here)) {
                code.addResource(here.relativize(file).toString(), file);
            }
        }
    }

    /** The adapters add their interpreter's jar, which we have provided. */
    @Override
    public void addJar(URL jar, String written) {}
}
