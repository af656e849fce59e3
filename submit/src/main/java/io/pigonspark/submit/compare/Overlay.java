package io.pigonspark.submit.compare;

import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.spark.format.InputFiles;
import io.pigonspark.spark.session.Settings;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.GlobPattern;
import org.apache.hadoop.fs.Path;

/** A scratch folder that takes the place of each path that a script writes or removes. */
final class Overlay {
    /** Stands for one engine's scratch folder in the redirected script. */
    static final String ROOT = "\uE002";

    private final Settings settings;
    private final Set<Path> covered = new LinkedHashSet<>();
    private final Set<Path> folders = new HashSet<>();

    Overlay(Settings settings) {
        this.settings = settings;
    }

    private static String inScratch(Path path) {
        String place = Objects.toString(path.toUri().getAuthority(), "").replaceAll("\\W", "_")
                + path.toUri().getPath();
        // Hadoop has taken out each `..` that stays below the root.
        return ROOT + "/files/"
                + StringUtils.stripStart(place.replace("/../", "/_/"), "/").replaceFirst("(^|/)\\.\\.$", "$1_");
    }

    /** The place for a path that is written or removed. From now on it is read there too. */
    String written(String path, Span span) {
        Path resolved = settings.resolve(path, span);
        covered.add(resolved);
        folders.remove(resolved);
        return inScratch(resolved);
    }

    /** The place for a folder that is made. It hides none of the files that are there already. */
    String made(String path, Span span) {
        Path resolved = settings.resolve(path, span);
        folders.add(resolved);
        return inScratch(resolved);
    }

    boolean isFolder(String path, Span span) {
        Path resolved = settings.resolve(path, span);
        InputFiles real = new InputFiles(settings, new Location(span, path));
        return folders.contains(resolved)
                || (!isCovered(path, span)
                        && real.exist()
                        && real.matches().get(0).isDirectory());
    }

    boolean isCovered(String path, Span span) {
        Path resolved = settings.resolve(path, span);
        return covered.stream().anyMatch(output -> holds(output, resolved));
    }

    /** The place at which a list of paths and globs is read. */
    String read(String location, Span span) {
        return InputFiles.partsOf(location).stream()
                .map(path -> readOne(path, span))
                .collect(Collectors.joining(","));
    }

    private String readOne(String path, Span span) {
        if (covered.isEmpty() || path.matches("(hbase|accumulo|jdbc):.*")) {
            return path;
        }
        Path pattern = settings.resolve(path, span);
        if (covered.stream().anyMatch(output -> holds(output, pattern))) {
            return inScratch(pattern);
        }
        if (covered.stream().noneMatch(output -> reaches(pattern, output))) {
            return path;
        }
        InputFiles real = new InputFiles(settings, new Location(span, path));
        if (real.exist()
                && real.list().stream()
                        .anyMatch(file -> covered.stream().noneMatch(output -> holds(output, file.getPath())))) {
            throw Redirection.refusal(span, "a path that has both what the script has changed and other files");
        }
        return inScratch(pattern);
    }

    /** Whether a path, or all that it matches, lies in a folder, or in one that the folder matches. */
    private static boolean holds(Path folder, Path path) {
        return folder.depth() <= path.depth() && reaches(folder, path);
    }

    /** Whether a glob can match a path, a folder above it or a file in it. */
    private static boolean reaches(Path glob, Path path) {
        String[] patterns = StringUtils.split(glob.toUri().getPath(), '/');
        String[] names = StringUtils.split(path.toUri().getPath(), '/');
        return IntStream.range(0, Math.min(patterns.length, names.length))
                .allMatch(i -> patterns[i].equals(names[i]) || matches(patterns[i], names[i]));
    }

    private static boolean matches(String glob, String name) {
        try {
            return new GlobPattern(glob).matches(name);
        } catch (RuntimeException e) {
            // Braces that span several folders may match anything.
            return true;
        }
    }
}
