package io.pigonspark.spark.bridge;

import static java.util.Objects.requireNonNull;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.source.Spelling;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.planner.analysis.Catalog;
import io.pigonspark.spark.session.Causes;
import io.pigonspark.spark.session.Settings;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.jspecify.annotations.Nullable;

/** REGISTER, and the classes and scripting functions that a name can then mean. */
public final class Registry {
    public static final String PIGGYBANK = "org.apache.pig.piggybank.";
    private static final List<String> STANDARD_IMPORTS =
            List.of("java.lang.", Catalog.BUILT_IN, "org.apache.pig.impl.builtin.");

    private static final Map<String, Pattern> JAR_LISTS = Map.of(
            "pig.additional.jars",
            Pattern.compile(":(?!//|\\d+/)|,"),
            "pig.additional.jars.uris",
            Pattern.compile(","));

    private final Settings settings;
    private final Consumer<ScriptError> warnings;
    private final Supplier<Frontend> frontend;
    /** What has been registered, with the time at which a local file had last been changed then. */
    private final Map<String, Long> registered = new HashMap<>();

    private final List<String> missing = new ArrayList<>();
    private final Map<String, FunctionSpec> scripted = new HashMap<>();

    Registry(Settings settings, Consumer<ScriptError> warnings, Supplier<Frontend> frontend) {
        this.settings = settings;
        this.warnings = warnings;
        this.frontend = frontend;
    }

    /** REGISTER of jars, by a path, a glob, an address or {@code ivy://} coordinates. Other files join the class path. */
    public void register(Span span, String path) {
        if (isRegistered(span, path)) {
            return;
        }
        try {
            for (Path file : path.startsWith(Artifacts.IVY) ? Artifacts.resolve(span, path, settings) : fetch(path)) {
                if (file.toString().matches("(?i).*\\.(jar|zip)")) {
                    addJar(file);
                } else {
                    settings.userCode().addResource(new org.apache.hadoop.fs.Path(path).getName(), file);
                    settings.userCode().ship(file);
                }
            }
        } catch (ZipException e) {
            throw new ScriptError(ErrorCode.INPUT, span, "cannot register " + path + ": " + e.getMessage());
        } catch (IOException | IllegalArgumentException e) {
            unreadable(span, path, e);
        }
        registered.put(path, new File(path).lastModified());
    }

    /** REGISTER of a script's functions. */
    public void register(Span span, String path, String language, @Nullable String namespace) {
        String key = path + " AS " + namespace;
        long changed = new File(path).lastModified();
        Long before = registered.get(key);
        if (before != null && before == changed) {
            return;
        }
        try {
            // A script finds the modules beside it, and its errors name it as it is written.
            // One that has been edited since is read from a copy, for interpreters remember a script by its path.
            Path file = before == null && isLocal(path) && Files.isRegularFile(Path.of(path))
                    ? Path.of(path)
                    : fetch(path).get(0);
            ScriptContext.register(frontend.get(), span, file, Language.named(span, language), namespace, scripted);
            registered.put(key, changed);
        } catch (IOException | IllegalArgumentException e) {
            throw new ScriptError(ErrorCode.INPUT, span, "cannot register " + path + ": " + Causes.describe(e));
        }
    }

    private boolean isRegistered(Span span, String path) {
        Long before = registered.get(path);
        if (before != null && new File(path).isFile() && before != new File(path).lastModified()) {
            throw new ScriptError(
                    ErrorCode.INPUT,
                    span,
                    path + " has changed since it was registered",
                    "Java keeps the classes that it has loaded, so start a new session");
        }
        return before != null;
    }

    private void addJar(Path jar) throws IOException {
        // A class loader would pass over a damaged jar without a word.
        try (ZipFile opened = new ZipFile(jar.toFile())) {
            settings.userCode().addJar(Path.of(opened.getName()));
        } catch (ZipException e) {
            throw new ZipException(jar.getFileName() + " is damaged, or no jar");
        }
    }

    private static boolean isLocal(String path) {
        return !path.matches("[a-zA-Z][\\w+.-]+:/.*");
    }

    /** Local copies of what a path matches. A path without a scheme is local, and a folder stands for its jars. */
    private List<Path> fetch(String path) throws IOException {
        Configuration hadoop = settings.hadoop();
        org.apache.hadoop.fs.Path pattern = new org.apache.hadoop.fs.Path(path);
        org.apache.hadoop.fs.FileSystem files = isLocal(path)
                ? org.apache.hadoop.fs.FileSystem.getLocal(hadoop).getRaw()
                : pattern.getFileSystem(hadoop);
        FileStatus[] matches = files.globStatus(pattern);
        if (matches == null || matches.length == 0) {
            // Pig looks along its class path too.
            return List.of(resource(path)
                    .map(FileUtils::toFile)
                    .filter(File::isFile)
                    .orElseThrow(() -> new FileNotFoundException("there is no such file"))
                    .toPath());
        }
        List<Path> copies = new ArrayList<>();
        for (FileStatus match : matches) {
            for (FileStatus file : match.isFile()
                    ? new FileStatus[] {match}
                    : files.listStatus(
                            match.getPath(), inside -> inside.getName().endsWith(".jar"))) {
                copies.add(settings.userCode().fetch(file.getPath(), hadoop));
            }
        }
        return List.copyOf(copies);
    }

    /** The folders in which vendors kept piggybank and the jars that it needs have gone with their Pig. */
    public static boolean goesOnWithout(String jar, Span span) {
        return jar.toLowerCase(Locale.ROOT).contains("piggybank")
                || span.file().text().contains(PIGGYBANK);
    }

    public static InputStream ownPiggybank() {
        return requireNonNull(Registry.class.getResourceAsStream("piggybank.jar"));
    }

    private void unreadable(Span span, String path, Exception cause) {
        String fault = "cannot register " + path + ": " + Causes.describe(cause);
        if (!goesOnWithout(path, span)) {
            throw new ScriptError(ErrorCode.INPUT, span, fault);
        }
        missing.add(path);
        addPiggybank();
        warnings.accept(new ScriptError(ErrorCode.INPUT, span, fault + "; going on with our own copy of piggybank"));
    }

    private void addPiggybank() {
        if (registered.putIfAbsent(PIGGYBANK, 0L) != null) {
            return;
        }
        try (InputStream in = ownPiggybank()) {
            Path copy = settings.userCode().newFolder().resolve("piggybank.jar");
            Files.copy(in, copy);
            settings.userCode().addJar(copy);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The class and arguments behind a function of a registered script. */
    public Optional<FunctionSpec> scripted(FunctionSpec written) {
        return Optional.ofNullable(scripted.get(written.name()))
                .map(found -> new FunctionSpec(written.span(), found.name(), found.arguments()));
    }

    Map<String, FunctionSpec> scriptedFunctions() {
        return scripted;
    }

    public Set<String> scriptedNames() {
        return Set.copyOf(scripted.keySet());
    }

    /** The prefixes that are tried before a name, in Pig's order. */
    public static List<String> imports(Settings settings) {
        Stream<String> chosen = Arrays.stream(
                        settings.get("udf.import.list").orElse("").split(":"))
                .map(String::trim)
                .filter(name -> !name.isEmpty())
                .map(name -> name.endsWith(".") ? name : name + ".");
        return Stream.of(Stream.of(""), chosen, STANDARD_IMPORTS.stream())
                .flatMap(prefixes -> prefixes)
                .toList();
    }

    /** The full name of the first class that a name can mean, be it one that we stand in for or one that can be loaded. */
    public Optional<String> resolve(FunctionSpec written, Predicate<String> isOurs) {
        Span span = written.span();
        JAR_LISTS.keySet().stream()
                .sorted()
                .forEach(key -> jarsIn(key, settings.get(key).orElse("")).forEach(path -> register(span, path)));
        List<String> names = imports(settings).stream()
                .map(prefix -> prefix + written.name())
                .toList();
        // Searching all of Spark's jars takes time, and only the user's own can hide a built-in.
        Optional<String> found = names.stream()
                .filter(isOurs)
                .findFirst()
                .filter(ours -> !settings.userCode().hasJars()
                        && settings.get("udf.import.list").isEmpty())
                .or(() -> names.stream()
                        .filter(name -> isOurs.test(name) || exists(name))
                        .findFirst());
        if (found.isPresent() || names.stream().noneMatch(name -> name.startsWith(PIGGYBANK))) {
            return found;
        }
        addPiggybank();
        found = names.stream().filter(this::exists).findFirst();
        found.ifPresent(name -> warnings.accept(new ScriptError(
                ErrorCode.INPUT, span, "no registered jar has this class; going on with our own copy of piggybank")));
        return found;
    }

    /** The jars that a property adds, if it is one that does. */
    public static List<String> jarsIn(String key, String value) {
        return Stream.ofNullable(JAR_LISTS.get(key))
                .flatMap(separator -> separator.splitAsStream(value))
                .map(String::trim)
                .filter(path -> !path.isEmpty())
                .toList();
    }

    private boolean exists(String className) {
        return resource(className.replace('.', '/') + ".class").isPresent();
    }

    /** A file of the class path, such as a macro file in a registered jar. */
    public Optional<URL> resource(String name) {
        return Optional.ofNullable(settings.userCode().loader().getResource(name));
    }

    /** The error for a name that nothing provides. */
    public ScriptError unknown(FunctionSpec written, String role, List<String> ours) {
        List<String> known = Stream.concat(
                        ours.stream(), scripted.keySet().stream().sorted())
                .map(name -> name.replace(Catalog.BUILT_IN, ""))
                .toList();
        String bare = written.name().replaceFirst(".*\\.", "");
        List<String> classes = settings.userCode().classNames();
        Optional<String> meant = Spelling.suggest(Catalog.shortName(written), known)
                .or(() -> classes.stream()
                        .filter(name -> name.replaceFirst(".*\\.", "").equalsIgnoreCase(bare))
                        .findFirst()
                        .map(name -> "did you mean `" + name + "`?"))
                .or(() -> Spelling.suggest(
                        written.name(),
                        classes.stream()
                                .filter(name -> name.startsWith(written.name().replaceFirst("[^.]*$", "")))
                                .toList()));
        return new ScriptError(
                ErrorCode.UNKNOWN_FUNCTION,
                written.span(),
                "there is no " + role + " `" + written.name() + "`",
                meant.orElseGet(this::whereToLook));
    }

    private String whereToLook() {
        if (!missing.isEmpty()) {
            return "it may be in " + String.join(" or ", missing) + ", which could not be registered";
        }
        String advice = "REGISTER the jar or script that has it, and write its full name";
        return registered.isEmpty()
                ? advice
                : "it is not in "
                        + registered.keySet().stream()
                                .sorted()
                                .map(key -> key.replaceFirst(" AS .*", ""))
                                .collect(Collectors.joining(" or "))
                        + "; " + advice;
    }
}
