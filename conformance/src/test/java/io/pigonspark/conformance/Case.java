package io.pigonspark.conformance;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import io.pigonspark.submit.Main;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.io.FileUtils;

/** A script with its inputs and the result that Apache Pig gave. conformance/README.md has the format. */
record Case(
        Path path, String source, Map<String, String> headers, Map<String, byte[]> files, Optional<Result> expected) {
    private static final String RESULT_MARK = "\n=== exit ";
    private static final Pattern HEADER = Pattern.compile("^(\\w+): (.*)$", Pattern.MULTILINE);
    private static final Pattern FILE = section("--- (\\S+)( escaped)?", "--- \\S+( escaped)?\n");
    private static final Pattern OUTPUT = section("=== ([^\n]+)()", "=== ");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:x(\\p{XDigit}{2})|([tnr\\\\]))");
    private static final Pattern SHELL_WORD = Pattern.compile("\"([^\"]*)\"|'([^']*)'|(\\S+)");

    private static Pattern section(String title, String next) {
        return Pattern.compile(
                "^" + title + "\n(.*?)(?=^" + next + "|\\z)", Pattern.MULTILINE | Pattern.DOTALL | Pattern.UNIX_LINES);
    }

    static Case read(Path path) throws IOException {
        String text = Files.readString(path);
        int mark = text.indexOf(RESULT_MARK);
        String source = mark < 0 ? text : text.substring(0, mark + 1);
        Map<String, String> headers = new HashMap<>();
        HEADER.matcher(source.substring(0, source.indexOf("--- ")))
                .results()
                .forEach(header -> headers.put(header.group(1), header.group(2)));
        Map<String, byte[]> files = new LinkedHashMap<>();
        FILE.matcher(source)
                .results()
                .forEach(file -> files.put(
                        file.group(1),
                        file.group(2) == null ? file.group(3).getBytes(UTF_8) : unescape(file.group(3))));
        return new Case(
                path,
                source,
                headers,
                files,
                mark < 0 ? Optional.empty() : Optional.of(result(text.substring(mark + RESULT_MARK.length()))));
    }

    private static Result result(String text) {
        Map<String, List<String>> outputs = new LinkedHashMap<>();
        OUTPUT.matcher(text).results().forEach(output -> outputs.put(output.group(1), Result.lines(output.group(3))));
        return new Result(Integer.parseInt(text.substring(0, text.indexOf('\n'))), outputs);
    }

    private static byte[] unescape(String body) {
        String bytes = new String(body.replace("\n", "").getBytes(UTF_8), ISO_8859_1);
        return ESCAPE.matcher(bytes)
                .replaceAll(escape -> Matcher.quoteReplacement(
                        escape.group(1) != null
                                ? Character.toString(Integer.parseInt(escape.group(1), 16))
                                : escape.group().translateEscapes()))
                .getBytes(ISO_8859_1);
    }

    /** The arguments of a run, with {@code flags} just before the script. */
    List<String> arguments(String... flags) {
        List<String> arguments = new ArrayList<>();
        SHELL_WORD
                .matcher(headers.getOrDefault("args", ""))
                .results()
                .forEach(word -> arguments.add(word.group(word.group(1) != null ? 1 : word.group(2) != null ? 2 : 3)));
        arguments.addAll(List.of(flags));
        arguments.add(headers.getOrDefault("script", "script.pig"));
        return arguments;
    }

    /** Empties a folder and writes the case's files into it. */
    void layOut(Path folder) throws IOException {
        FileUtils.cleanDirectory(folder.toFile());
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            String name = file.getKey();
            Files.createDirectories(folder.resolve(name).getParent());
            try (OutputStream raw = Files.newOutputStream(folder.resolve(name));
                    OutputStream out = name.endsWith(".gz")
                            ? new GZIPOutputStream(raw)
                            : name.endsWith(".bz2") ? new BZip2CompressorOutputStream(raw) : raw) {
                out.write(file.getValue());
            }
            folder.resolve(name).toFile().setExecutable(name.matches(".*\\.(sh|pl|py)"));
        }
        UserJars.provide(
                folder,
                source,
                files.keySet().stream().filter(name -> name.endsWith(".java")).toList());
    }

    /** Whether a failed run must also give Pig's exit code and leave what Pig left. */
    boolean pinsFailure() {
        return headers.containsKey("failure");
    }

    void write(Result result) throws IOException {
        StringBuilder text = new StringBuilder(source)
                .append("=== exit ")
                .append(result.exit())
                .append('\n');
        if (result.exit() == 0 || pinsFailure()) {
            result.outputs().forEach((name, rows) -> {
                text.append("=== ").append(name).append('\n');
                rows.forEach(row -> text.append(row).append('\n'));
            });
        }
        Files.writeString(path, text);
    }

    /** All cases, or those whose paths have a match of {@code -Dcases=REGEX}. {@code -Dfolder} names another folder of them. */
    static List<Case> picked() throws IOException {
        Pattern picked = Pattern.compile(System.getProperty("cases", ""));
        List<Case> cases = new ArrayList<>();
        for (Path path : Result.filesIn(Product.ROOT.resolve(System.getProperty("folder", "conformance/cases")))) {
            if (path.toString().endsWith(".case") && picked.matcher(name(path)).find()) {
                cases.add(read(path));
            }
        }
        return cases;
    }

    String name() {
        return name(path);
    }

    private static String name(Path path) {
        return path.getParent().getFileName() + "/" + path.getFileName();
    }

    void assertOutputs(Result actual) {
        Map<String, List<String>> wanted = expected.orElseThrow().outputs();
        for (String output : Stream.concat(wanted.keySet().stream(), actual.outputs().keySet().stream())
                .distinct()
                .toList()) {
            Comparison.assertSameRows(
                    name() + ", " + output,
                    wanted.getOrDefault(output, List.of()),
                    actual.outputs().getOrDefault(output, List.of()),
                    headers.getOrDefault("order", ""));
        }
    }

    /** Runs the case on the product, and holds it against the recorded result. */
    void check(String... flags) throws IOException {
        Result wanted = expected.orElseThrow(() -> new AssertionError(name() + " has not been recorded"));
        Outcome outcome = outcome(flags);
        int exit = outcome.result.exit();
        String messages = name() + ": " + outcome.messages;
        assertFalse(Product.hasCrashed(messages), messages);
        if (wanted.exit() != 0 && !pinsFailure()) {
            assertNotEquals(0, exit, messages);
            assertFalse(messages.contains("is not supported") || messages.contains("the job failed"), messages);
            return;
        }
        assertEquals(wanted.exit(), exit, messages);
        assertOutputs(outcome.result);
    }

    record Outcome(Result result, String messages) {}

    Outcome outcome(String... flags) throws IOException {
        Product.clean();
        layOut(Product.WORK);
        List<Path> before = Result.filesIn(Product.WORK);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        List<String> args = arguments(
                Stream.concat(Stream.of(flags), Stream.of("-x", "local")).toArray(String[]::new));
        int exit = headers.containsKey("jvm")
                ? Product.runApart(Main.class.getName(), args, out, err)
                : Product.run(args, out, err);
        return new Outcome(Result.gather(exit, out.toByteArray(), Product.WORK, before), err.toString(UTF_8));
    }
}
