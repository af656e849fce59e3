package io.pigonspark.spark.bridge;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.spark.session.Settings;
import io.pigonspark.spark.shipping.UserCode;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The languages of scripting UDFs and of driver scripts. Pig's own adapters run them; no interpreter is in our jar. */
public enum Language {
    JYTHON(
            "jython.JythonScriptEngine",
            "org/python/core/Py.class",
            "org.python:jython-standalone:2.7.4",
            "py",
            "python|jython"),
    JRUBY("jruby.JrubyScriptEngine", "org/jruby/Ruby.class", "org.jruby:jruby-complete:1.7.27", "rb", "ruby|jruby"),
    JAVASCRIPT(
            "js.JsScriptEngine",
            "org/mozilla/javascript/Context.class",
            "org.mozilla:rhino:1.7.15",
            "js",
            "rhino|javascript"),
    GROOVY(
            "groovy.GroovyScriptEngine",
            "groovy/lang/Script.class",
            "org.codehaus.groovy:groovy:3.0.25",
            "groovy",
            "groovy"),
    STREAMING_PYTHON("streaming.python.PythonScriptEngine", null, "", null, "streaming_python");

    private final String adapter;
    private final @Nullable String interpreterClass;
    private final String coordinates;
    private final @Nullable String suffix;
    private final String programs;

    Language(
            String adapter,
            @Nullable String interpreterClass,
            String coordinates,
            @Nullable String suffix,
            String programs) {
        this.adapter = "org.apache.pig.scripting." + adapter;
        this.interpreterClass = interpreterClass;
        this.coordinates = coordinates;
        this.suffix = suffix;
        this.programs = programs;
    }

    /** By its name, or by its adapter's. */
    public static Language named(@Nullable Span span, String name) {
        return Stream.of(values())
                .filter(language -> language.toString().equals(name) || language.adapter.equals(name))
                .findFirst()
                .orElseThrow(() -> new ScriptError(
                        ErrorCode.ARGUMENT,
                        span,
                        "there is no scripting language `" + name + "`",
                        "use one of "
                                + Stream.of(values()).map(Language::toString).collect(Collectors.joining(", "))));
    }

    /** The language of a driver script, by its suffix or its first line. Pig Latin has none. */
    public static Optional<Language> of(String path, String text) {
        return Stream.of(values())
                .filter(language -> (language.suffix != null && path.endsWith("." + language.suffix))
                        || Pattern.compile("#!.*[/ ](" + language.programs + ")[\\d.]*\\s*$", Pattern.MULTILINE)
                                .matcher(text)
                                .lookingAt())
                .findFirst();
    }

    FunctionSpec adapter(Span span) {
        return new FunctionSpec(span, adapter, List.of());
    }

    /** Fetches the interpreter, unless the user has given one. */
    void provide(Span span, Settings settings) throws IOException {
        UserCode code = settings.userCode();
        if (interpreterClass == null || code.loader().getResource(interpreterClass) != null) {
            return;
        }
        if (!Artifacts.canUseMaven()) {
            throw new ScriptError(
                    ErrorCode.INPUT,
                    span,
                    "the interpreter for " + this + " is not on the class path",
                    "add to spark-submit: --packages " + coordinates);
        }
        code.addInterpreter(Artifacts.fetch(span, coordinates, settings));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
