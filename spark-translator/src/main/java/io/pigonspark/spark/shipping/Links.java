package io.pigonspark.spark.shipping;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The links to shipped and cached files in this JVM's working folder. */
final class Links {
    /** What we have put into the working folder, with the run that wanted it last. */
    private static final Map<Path, String> MADE = new LinkedHashMap<>();

    private static final Set<Claim> GRANTED = new LinkedHashSet<>();

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(Links::removeAll));
    }

    private Links() {}

    /** For code that reads a file which it has not asked for. */
    static synchronized void offer(String run, Map<String, Path> targets) throws IOException {
        for (Map.Entry<String, Path> target : targets.entrySet()) {
            if (GRANTED.stream().noneMatch(claim -> claim.targets().containsKey(target.getKey()))) {
                link(run, target.getKey(), target.getValue());
            }
        }
    }

    /** Makes the links of a claim, unless it has a rival. */
    static synchronized boolean grant(Claim claim) {
        if (!rivalsOf(claim).isEmpty()) {
            return false;
        }
        try {
            for (Map.Entry<String, Path> target : claim.targets().entrySet()) {
                link(claim.run(), target.getKey(), target.getValue());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        GRANTED.add(claim);
        return true;
    }

    static synchronized List<Claim> rivalsOf(Claim claim) {
        return GRANTED.stream()
                .filter(other -> claim.disputed(other).isPresent())
                .toList();
    }

    static synchronized void withdraw(Claim claim) {
        GRANTED.remove(claim);
    }

    /** A file of the user's own that has the name stays, and is what the code then reads, as in Pig's local mode. */
    static synchronized boolean isUsersOwn(String name) {
        Path place = placeOf(name);
        return Files.exists(place, LinkOption.NOFOLLOW_LINKS)
                && !(MADE.containsKey(place) && Files.isSymbolicLink(place));
    }

    private static Path placeOf(String name) {
        return Path.of(name).toAbsolutePath().normalize();
    }

    private static void link(String run, String name, Path target) throws IOException {
        if (isUsersOwn(name)) {
            return;
        }
        Path link = placeOf(name);
        if (Files.isSymbolicLink(link) && !Files.readSymbolicLink(link).equals(target)) {
            Files.delete(link);
        }
        if (!Files.isSymbolicLink(link) && Files.exists(target)) {
            makeFolder(run, requireNonNull(link.getParent()));
            Files.createSymbolicLink(link, target);
            MADE.put(link, run);
        }
    }

    private static void makeFolder(String run, Path folder) throws IOException {
        if (!Files.exists(folder)) {
            makeFolder(run, requireNonNull(folder.getParent()));
            MADE.put(Files.createDirectory(folder), run);
        }
    }

    static synchronized void remove(String run) {
        GRANTED.removeIf(claim -> claim.run().equals(run));
        // Another run may be reading through the same links.
        GRANTED.forEach(
                claim -> claim.targets().keySet().forEach(name -> MADE.replace(placeOf(name), run, claim.run())));
        // A folder that has since been given other files is not empty, and stays.
        MADE.keySet().stream()
                .filter(made -> run.equals(MADE.get(made)))
                .sorted(Comparator.reverseOrder())
                .forEach(made -> made.toFile().delete());
        MADE.values().removeIf(run::equals);
    }

    private static synchronized void removeAll() {
        GRANTED.clear();
        Set.copyOf(MADE.values()).forEach(Links::remove);
    }
}
