package io.pigonspark.submit.assess;

import io.pigonspark.spark.bridge.Registry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;

/** The names in jars. No class is loaded. */
final class Jars {
    private final Tree tree;
    private final Map<Path, Optional<Set<String>>> entries = new ConcurrentHashMap<>();
    private final Map<String, Boolean> ours = new ConcurrentHashMap<>();
    private @Nullable Set<String> piggybank;

    Jars(Tree tree) {
        this.tree = tree;
    }

    static String entryOf(String className) {
        return className.replace('.', '/') + ".class";
    }

    boolean isSound(Path jar) {
        return entries(jar).isPresent();
    }

    boolean has(Path jar, String entry) {
        return entries(jar).filter(names -> names.contains(entry)).isPresent();
    }

    private Optional<Set<String>> entries(Path jar) {
        return entries.computeIfAbsent(jar, unread -> {
            try (ZipFile zip = new ZipFile(jar.toFile())) {
                return Optional.of(zip.stream().map(ZipEntry::getName).collect(Collectors.toSet()));
            } catch (IOException | IllegalArgumentException e) {
                return Optional.empty();
            }
        });
    }

    /** A jar of the tree that has a class. */
    Optional<Path> anyWith(String className) {
        return tree.files().stream()
                .filter(file -> file.toString().endsWith(".jar") && has(file, entryOf(className)))
                .findFirst();
    }

    /** Whether every run has the class: it is in our jar, in our piggybank or in Spark. */
    boolean isAlwaysThere(String className) {
        return ours.computeIfAbsent(
                className,
                name -> Jars.class.getResource("/" + entryOf(name)) != null
                        || (name.startsWith(Registry.PIGGYBANK) && piggybank().contains(entryOf(name))));
    }

    private synchronized Set<String> piggybank() {
        if (piggybank == null) {
            Set<String> names = new HashSet<>();
            try (ZipInputStream zip = new ZipInputStream(Registry.ownPiggybank())) {
                for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                    names.add(entry.getName());
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            piggybank = names;
        }
        return piggybank;
    }
}
