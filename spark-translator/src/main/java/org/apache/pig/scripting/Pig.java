package org.apache.pig.scripting;

import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.spark.bridge.DriverScript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a driver script calls. It takes the place of Pig's class of this name, which would run Pig's own engine. */
public class Pig {
    private final SourceFile script;

    private Pig(SourceFile script) {
        this.script = script;
    }

    public static int fs(String command) throws IOException {
        return DriverScript.current().fs(command);
    }

    @SuppressWarnings("DoNotCallSuggester") // Scripts call it, and no compiler sees those.
    public static int sql(String command) throws IOException {
        throw new IOException("Pig.sql is not supported; run `" + command + "` with spark-sql");
    }

    public static void registerJar(String path) throws IOException {
        DriverScript.current().registerJar(path);
    }

    public static void registerUDF(String path, @Nullable String namespace) throws IOException {
        DriverScript.current().registerScript(path, namespace == null || namespace.isEmpty() ? null : namespace);
    }

    public static void define(String alias, String definition) throws IOException {
        DriverScript.current().define(alias, definition);
    }

    public static void set(String key, String value) throws IOException {
        DriverScript.current().set(key, value);
    }

    public static Pig compile(String text) throws IOException {
        return compile(null, text);
    }

    public static Pig compile(@Nullable String name, String text) throws IOException {
        return new Pig(DriverScript.current().compile(Objects.toString(name, "Pig.compile"), text));
    }

    public static Pig compileFromFile(String path) throws IOException {
        return compileFromFile(path, path);
    }

    public static Pig compileFromFile(@Nullable String name, String path) throws IOException {
        return compile(
                Objects.toString(name, path),
                SourceFile.of(path, Files.readAllBytes(Path.of(path))).text());
    }

    public BoundScript bind(Map<String, Object> values) {
        return bind(List.of(values));
    }

    public BoundScript bind(List<Map<String, Object>> valuesOfEachRun) {
        return new BoundScript(
                script, valuesOfEachRun.stream().map(Pig::parameters).toList());
    }

    /** The parameters are the calling script's own variables. */
    public BoundScript bind() throws IOException {
        Map<String, Object> variables =
                new HashMap<>(ScriptPigContext.get().getScriptEngine().getParamsFromVariables());
        // The text of another variable, such as a function, need not be a parameter's value.
        variables
                .keySet()
                .removeIf(name -> !Pattern.compile("\\$\\{?" + Pattern.quote(name) + "\\b")
                        .matcher(script.text())
                        .find());
        return bind(variables);
    }

    /** As for -p, but a dollar sign is only text. */
    private static List<String> parameters(Map<String, Object> values) {
        return values.entrySet().stream()
                .map(value ->
                        value.getKey() + "=" + String.valueOf(value.getValue()).replaceAll("(?<!\\\\)\\$", "\\\\\\$"))
                .toList();
    }
}
