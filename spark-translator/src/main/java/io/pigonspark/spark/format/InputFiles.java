package io.pigonspark.spark.format;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Spelling;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.spark.session.Causes;
import io.pigonspark.spark.session.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The files of a LOAD: a list of paths and globs, with folders read to any depth. */
public final class InputFiles {

    private final Settings settings;
    private final Location location;
    private final List<Path> patterns;

    public InputFiles(Settings settings, Location location) {
        this.settings = settings;
        this.location = location;
        this.patterns = partsOf(location.path()).stream()
                .map(path -> settings.resolve(path, location.span()))
                .toList();
    }

    /** The paths and globs of a list. A comma inside the braces of a glob separates nothing. */
    public static List<String> partsOf(String location) {
        List<String> parts = new ArrayList<>();
        int start = 0;
        int depth = 0;
        for (int i = 0; i < location.length(); i++) {
            char character = location.charAt(i);
            depth += character == '{' ? 1 : character == '}' && depth > 0 ? -1 : 0;
            if (character == ',' && depth == 0) {
                parts.add(location.substring(start, i).trim());
                start = i + 1;
            }
        }
        if (start < location.length() || parts.isEmpty()) {
            parts.add(location.substring(start).trim());
        }
        return parts;
    }

    /** Whether one path, or any that it matches as a glob, can be the other or lie inside it. */
    public static boolean overlap(Path a, Path b) {
        String first = (a.toUri().getPath() + "/").replaceFirst("[*?\\[{].*", "");
        String second = b.toUri().getPath() + "/";
        return first.startsWith(second) || second.startsWith(first);
    }

    public boolean overlap(Path output) {
        return patterns.stream().anyMatch(pattern -> overlap(pattern, output));
    }

    public boolean exist() {
        try {
            for (Path pattern : patterns) {
                if (matches(pattern).isEmpty()) {
                    return false;
                }
            }
            return true;
        } catch (IOException | IllegalArgumentException e) {
            throw unreadable(e);
        }
    }

    public String location() {
        return location.path();
    }

    /** The files, in the order of their names within each part of the list. */
    public List<FileStatus> list() {
        return matches().stream().flatMap(this::filesOf).toList();
    }

    /** The files and folders that the location itself names. */
    public List<FileStatus> matches() {
        List<FileStatus> entries = new ArrayList<>();
        try {
            for (Path pattern : patterns) {
                List<FileStatus> matches = matches(pattern);
                if (matches.isEmpty()) {
                    throw missing(pattern);
                }
                entries.addAll(matches);
            }
        } catch (IOException | IllegalArgumentException e) {
            throw unreadable(e);
        }
        return entries;
    }

    /** The files and folders in a folder, by name. */
    public List<FileStatus> inside(FileStatus folder) {
        try {
            FileSystem system = folder.getPath().getFileSystem(settings.hadoop());
            return Arrays.stream(system.listStatus(folder.getPath(), InputFiles::isVisible))
                    .sorted()
                    .toList();
        } catch (IOException | IllegalArgumentException e) {
            throw unreadable(e);
        }
    }

    /** A file of this name in a folder that is loaded, or beside a file that is. */
    public Optional<Path> sidecar(String name) {
        try {
            for (Path pattern : patterns) {
                FileSystem files = pattern.getFileSystem(settings.hadoop());
                for (Path folder : matches(pattern).stream()
                        .map(match -> match.isDirectory()
                                ? match.getPath()
                                : match.getPath().getParent())
                        .distinct()
                        .toList()) {
                    if (files.exists(new Path(folder, name))) {
                        return Optional.of(new Path(folder, name));
                    }
                }
            }
            return Optional.empty();
        } catch (IOException | IllegalArgumentException e) {
            throw unreadable(e);
        }
    }

    private List<FileStatus> matches(Path pattern) throws IOException {
        FileStatus[] found = pattern.getFileSystem(settings.hadoop()).globStatus(pattern, InputFiles::isVisible);
        return found == null ? List.of() : List.of(found);
    }

    private Stream<FileStatus> filesOf(FileStatus entry) {
        return entry.isDirectory() ? inside(entry).stream().flatMap(this::filesOf) : Stream.of(entry);
    }

    private static boolean isVisible(Path path) {
        return !path.getName().startsWith("_") && !path.getName().startsWith(".");
    }

    private ScriptError missing(Path pattern) throws IOException {
        String hint = "a relative path starts from " + settings.workingDirectory();
        if (!isVisible(pattern)) {
            hint = "names that begin with _ or . are hidden from LOAD";
        } else if (pattern.getParent() != null) {
            List<String> neighbours = matches(new Path(pattern.getParent(), "*")).stream()
                    .map(file -> file.getPath().getName())
                    .toList();
            hint = Spelling.suggest(pattern.getName(), neighbours)
                    .orElse(location.path().matches("/.*|\\w+:/.*") ? null : hint);
        }
        return new ScriptError(ErrorCode.INPUT, location.span(), "the input does not exist: " + pattern, hint);
    }

    private ScriptError unreadable(Exception cause) {
        return new ScriptError(
                ErrorCode.INPUT, location.span(), "cannot read '" + location.path() + "': " + Causes.describe(cause));
    }
}
