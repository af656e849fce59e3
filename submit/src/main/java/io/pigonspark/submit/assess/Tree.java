package io.pigonspark.submit.assess;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.submit.script.ScriptFiles;
import io.pigonspark.submit.script.StandIns;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;

/** The files under the paths that are assessed. */
final class Tree {
    private final List<Path> files = new ArrayList<>();
    private final Map<String, List<Path>> byName = new HashMap<>();
    private final List<Path> roots;
    private final Map<Path, Path> byRealPath = new HashMap<>();

    Tree(List<Path> roots, Consumer<String> warnings) throws IOException {
        this.roots = roots;
        for (Path root : roots) {
            if (!Files.exists(root)) {
                throw new ScriptError(ErrorCode.FILE, null, "there is no file or folder " + root);
            }
            Files.walkFileTree(
                    root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
                        @Override
                        public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                            return !folder.equals(root) && name(folder).startsWith(".")
                                    ? FileVisitResult.SKIP_SUBTREE
                                    : FileVisitResult.CONTINUE;
                        }

                        @Override
                        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                            if (attributes.isRegularFile()
                                    && byRealPath.putIfAbsent(file.toRealPath(), file.normalize()) == null) {
                                files.add(file.normalize());
                            }
                            return FileVisitResult.CONTINUE;
                        }

                        @Override
                        public FileVisitResult visitFileFailed(Path file, IOException cause) {
                            warnings.accept("cannot read " + file + ": "
                                    + cause.getClass().getSimpleName());
                            return FileVisitResult.CONTINUE;
                        }
                    });
        }
        Collections.sort(files);
        files.forEach(file ->
                byName.computeIfAbsent(name(file), unseen -> new ArrayList<>()).add(file));
    }

    static String name(Path file) {
        return String.valueOf(file.getFileName());
    }

    List<Path> files() {
        return files;
    }

    /** The file that a path means in {@code from}. One of another machine is taken to be the nearest here of its name. */
    Optional<Path> find(String written, Path from) {
        String path = StandIns.shown(written).replaceFirst("^file:(//)?", "").replaceFirst("#[^/]*$", "");
        List<String> segments = List.of(StringUtils.split(path, '/'));
        if (segments.isEmpty()) {
            return Optional.empty();
        }
        return places(path, from)
                .filter(Files::isRegularFile)
                .findFirst()
                .map(this::known)
                .or(() -> byName.getOrDefault(segments.get(segments.size() - 1), List.of()).stream()
                        .max(Comparator.comparingInt((Path file) -> StringUtils.indexOfDifference(
                                        StringUtils.reverse(file + "\0"), StringUtils.reverse(path)))
                                .thenComparingInt(file -> StringUtils.getCommonPrefix(file.toString(), from.toString())
                                        .length())));
    }

    /** The same for a path that may be a folder of jars, or a glob of them. */
    List<Path> findAll(String written, Path from) {
        String path = StandIns.shown(written).replaceFirst("^file:(//)?", "");
        String last = StringUtils.substringAfterLast("/" + path, "/");
        Optional<Path> folder = places(path, from).filter(Files::isDirectory).findFirst();
        if (folder.isEmpty() && !last.matches(".*([*?]|\\$\\{).*")) {
            return find(path, from).stream().toList();
        }
        String glob = folder.isPresent() ? "*" : last.replaceAll("\\$\\{[^}]*}", "*");
        String parent = StringUtils.removeEnd(path, last);
        List<Path> candidates = folder.or(
                        () -> places(parent, from).filter(Files::isDirectory).findFirst())
                .map(found -> Stream.ofNullable(found.toFile().listFiles())
                        .flatMap(Arrays::stream)
                        .map(File::toPath)
                        .sorted()
                        .toList())
                // Only a glob with a name of its own can be recognised in another folder.
                .orElse(glob.startsWith("*") ? List.of() : files);
        return candidates.stream()
                .filter(file -> name(file).endsWith(".jar") && FilenameUtils.wildcardMatch(name(file), glob))
                .toList();
    }

    private Stream<Path> places(String path, Path from) {
        return path.contains("\0") || ScriptFiles.isRemote(path)
                ? Stream.empty()
                : Stream.concat(
                                Stream.of(from.resolveSibling(path), Path.of(path)),
                                roots.stream().map(root -> root.resolve(path)))
                        .map(Path::normalize);
    }

    /** Each file has one path, however it is reached. */
    private Path known(Path file) {
        try {
            return byRealPath.getOrDefault(file.toRealPath(), file);
        } catch (IOException e) {
            return file;
        }
    }
}
