package io.pigonspark.spark.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.spark.session.Causes;
import io.pigonspark.spark.session.IvyThroughSpark;
import io.pigonspark.spark.session.Settings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Fetches jars by their coordinates: through the user's Maven, or under spark-submit as its {@code --packages} would. */
final class Artifacts {
    static final String IVY = "ivy://";

    private static final Pattern COORDINATES =
            Pattern.compile("ivy://([\\w.-]+):([\\w.-]+):([\\w.+*-]*)(?:\\?([\\w.:,*=&-]*))?");
    private static final String PLUGIN = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:";

    private Artifacts() {}

    /** Whether the run may call Maven. The launcher has said so where it hands over to spark-submit. */
    static boolean canUseMaven() {
        return !Boolean.getBoolean("SPARK_SUBMIT") || System.getenv("PIG_ON_SPARK_LAUNCHER") != null;
    }

    /** One jar, without those that it depends on. Maven is asked only if its repository lacks it. */
    static Path fetch(Span span, String coordinates, Settings settings) throws IOException {
        String[] parts = coordinates.split(":", -1);
        Path jar = Path.of(
                System.getProperty("user.home"),
                ".m2",
                "repository",
                parts[0].replace('.', '/'),
                parts[1],
                parts[2],
                parts[1] + "-" + parts[2] + ".jar");
        return Files.exists(jar)
                ? jar
                : resolve(span, IVY + coordinates + "?transitive=false", settings)
                        .get(0);
    }

    static List<Path> resolve(Span span, String address, Settings settings) throws IOException {
        Matcher parts = COORDINATES.matcher(address);
        if (!parts.matches()) {
            throw new ScriptError(
                    ErrorCode.INPUT,
                    span,
                    "these are no coordinates: " + address,
                    "write ivy://group:artifact:version?transitive=false&exclude=group:artifact");
        }
        Map<String, String> options = new HashMap<>();
        Pattern.compile("(\\w+)=([^&]*)")
                .matcher(Objects.toString(parts.group(4), ""))
                .results()
                .forEach(option -> options.put(option.group(1).toLowerCase(Locale.ROOT), option.group(2)));
        Request request = new Request(
                parts.group(1),
                parts.group(2),
                parts.group(3).matches("[*+]?") ? null : parts.group(3),
                options.get("classifier"),
                !"false".equalsIgnoreCase(options.get("transitive")),
                Pattern.compile(",")
                        .splitAsStream(options.getOrDefault("exclude", ""))
                        .filter(one -> !one.isEmpty())
                        .toList());
        return canUseMaven()
                ? throughMaven(span, request, settings.userCode().newFolder())
                : throughSpark(span, request);
    }

    /** With no version, the newest is meant. */
    private record Request(
            String group,
            String artifact,
            @Nullable String version,
            @Nullable String classifier,
            boolean transitive,
            List<String> excluded) {}

    private static List<Path> throughMaven(Span span, Request request, Path folder) throws IOException {
        String exclusions = (request.transitive ? request.excluded : List.of("*:*"))
                .stream()
                        .map(one -> (one + ":").split(":", -1))
                        .map(one -> "<exclusion><groupId>%s</groupId><artifactId>%s</artifactId></exclusion>"
                                .formatted(one[0].isEmpty() ? "*" : one[0], one[1].isEmpty() ? "*" : one[1]))
                        .collect(Collectors.joining());
        Files.writeString(folder.resolve("pom.xml"), """
            <project><modelVersion>4.0.0</modelVersion><groupId>script</groupId><artifactId>script</artifactId><version>0</version>
            <dependencies><dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version>
            <classifier>%s</classifier><exclusions>%s</exclusions></dependency></dependencies></project>
            """.formatted(
                        request.group,
                        request.artifact,
                        Objects.toString(request.version, "RELEASE"),
                        Objects.toString(request.classifier, ""),
                        exclusions));
        Process maven;
        try {
            maven = new ProcessBuilder(
                            "mvn",
                            "-B",
                            "-q",
                            PLUGIN + "build-classpath",
                            "-DincludeScope=runtime",
                            "-Dmdep.outputFile=classpath")
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .start();
        } catch (IOException e) {
            throw unfetched(span, request, "there is no mvn on the PATH");
        }
        maven.getOutputStream().close();
        String printed = new String(maven.getInputStream().readAllBytes(), UTF_8);
        if (maven.onExit().join().exitValue() != 0) {
            throw unfetched(
                    span,
                    request,
                    printed.lines()
                            .filter(line -> line.contains("ERROR"))
                            .findFirst()
                            .orElse(printed)
                            .replaceFirst(".*script:jar:0: ", "")
                            .replace(" -> [Help 1]", ""));
        }
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(Files.readString(folder.resolve("classpath")))
                .map(Path::of)
                .toList();
    }

    private static List<Path> throughSpark(Span span, Request request) {
        if (request.classifier != null) {
            throw unfetched(span, request, "Spark knows no classifiers");
        }
        try {
            return IvyThroughSpark.resolve(
                    request.group + ":" + request.artifact + ":" + Objects.toString(request.version, "latest.release"),
                    request.transitive,
                    request.excluded);
        } catch (RuntimeException e) {
            throw unfetched(span, request, Causes.describe(e));
        }
    }

    private static ScriptError unfetched(Span span, Request request, String cause) {
        return new ScriptError(
                ErrorCode.INPUT,
                span,
                "cannot fetch " + request.group + ":" + request.artifact + ": " + cause,
                "download the jar and REGISTER its path first");
    }
}
