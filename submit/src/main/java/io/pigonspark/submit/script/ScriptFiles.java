package io.pigonspark.submit.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pigonspark.parser.Parameters;
import io.pigonspark.parser.ScriptHost;
import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.parser.source.Span;
import io.pigonspark.spark.bridge.Registry;
import io.pigonspark.spark.session.Causes;
import io.pigonspark.spark.session.MachineText;
import io.pigonspark.spark.session.Settings;
import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads scripts, macros and parameter files, and runs the commands in their backticks. */
public final class ScriptFiles implements ScriptHost {
    private final Settings settings;

    private final Registry registry;

    private final Report report;

    ScriptFiles(Settings settings, Registry registry, Report report) {
        this.report = report;
        this.registry = registry;
        this.settings = settings;
    }

    public static boolean isRemote(String path) {
        return path.matches("[a-zA-Z][\\w+.-]+:/.*");
    }

    /** A path without a scheme is local, whatever the default file system. */
    public SourceFile read(String path, @Nullable Span span) {
        try (InputStream in = isRemote(path) ? openRemote(path) : Files.newInputStream(Path.of(path))) {
            return SourceFile.of(path, in.readAllBytes());
        } catch (NoSuchFileException | FileNotFoundException e) {
            throw new ScriptError(ErrorCode.FILE, span, "there is no file " + path);
        } catch (IOException | IllegalArgumentException e) {
            throw new ScriptError(ErrorCode.FILE, span, "cannot read " + path + ": " + Causes.describe(e));
        }
    }

    /** Writes a local file, or one named {@code inFolder} if the path is a folder. */
    public static void write(String path, String inFolder, String text) {
        try {
            Files.writeString(Files.isDirectory(Path.of(path)) ? Path.of(path, inFolder) : Path.of(path), text);
        } catch (IOException e) {
            throw new ScriptError(ErrorCode.FILE, null, "cannot write " + path + ": " + Causes.describe(e));
        }
    }

    private InputStream openRemote(String path) throws IOException {
        org.apache.hadoop.fs.Path remote = new org.apache.hadoop.fs.Path(path);
        return remote.getFileSystem(settings.hadoop()).open(remote);
    }

    /** Adds parameters to a scope. Single ones outrank those from files, and later ones earlier ones. */
    public Parameters parameters(Parameters scope, List<String> files, List<String> assignments) {
        files.forEach(file -> scope.assignAll(read(file, null)));
        assignments.forEach(assignment -> scope.assignAll(new SourceFile("-p", assignment)));
        return scope;
    }

    /** Looks where Pig does, in the working folder and along pig.import.search.path, then beside the script, and then in the registered jars. */
    @Override
    public SourceFile imported(String path, Span span) {
        if (isRemote(path)) {
            return read(path, span);
        }
        List<String> folders = new ArrayList<>(List.of(""));
        settings.get("pig.import.search.path").ifPresent(search -> folders.addAll(List.of(search.split(",", -1))));
        folders.add(span.file().name().replaceFirst("[^/]*$", ""));
        return folders.stream()
                .flatMap(folder -> existing(folder, path, span).stream())
                .findFirst()
                .map(file -> read(file, span))
                .or(() -> registry.resource(path).map(packed -> read(path, packed, span)))
                .orElseGet(() -> read(path, span));
    }

    private Optional<String> existing(String folder, String path, Span span) {
        if (!isRemote(folder)) {
            return Optional.of(Path.of(folder).resolve(path).normalize())
                    .filter(Files::exists)
                    .map(Path::toString);
        }
        org.apache.hadoop.fs.Path remote = new org.apache.hadoop.fs.Path(folder, path);
        try {
            return remote.getFileSystem(settings.hadoop()).exists(remote)
                    ? Optional.of(remote.toString())
                    : Optional.empty();
        } catch (IOException e) {
            throw new ScriptError(ErrorCode.FILE, span, "cannot read " + remote + ": " + Causes.describe(e));
        }
    }

    private static SourceFile read(String name, URL packed, Span span) {
        try (InputStream in = packed.openStream()) {
            return SourceFile.of(name, in.readAllBytes());
        } catch (IOException e) {
            throw new ScriptError(ErrorCode.FILE, span, "cannot read " + packed + ": " + Causes.describe(e));
        }
    }

    @Override
    public String outputOf(String command, Span span) {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        Programs.run(List.of("bash", "-c", MachineText.command(command)), output, ErrorCode.PARAMETER, span, settings);
        return output.toString(UTF_8);
    }

    @Override
    public void warn(ScriptError notice) {
        report.warn(notice);
    }
}
