package io.pigonspark.spark.shipping;

import static java.util.Objects.requireNonNull;

import io.pigonspark.spark.value.DataError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;

/**
 * What some names in the working folder mean to one piece of code. Each of Pig's jobs has a folder of its own, so two may
 * give one name to different files. Spark's tasks share a folder, so such rivals take turns, and the links change between.
 */
public final class Claim {
    public static final Claim NONE = new Claim("", Map.of());

    private final String run;
    private final Map<String, Path> targets;

    /** Held while the code runs. Each claim has its own, so that tasks which agree never meet. */
    private final ReentrantLock inUse = new ReentrantLock();

    private boolean granted;

    Claim(String run, Map<String, Path> targets) {
        this.run = run;
        this.targets = Map.copyOf(targets);
    }

    String run() {
        return run;
    }

    Map<String, Path> targets() {
        return targets;
    }

    /** Waits until the links are this code's. They stay so until {@link #leave}. */
    public void enter() {
        while (!tryEnter()) {
            for (Claim rival : Links.rivalsOf(this)) {
                if (rival.inUse.isHeldByCurrentThread()) {
                    throw new DataError(
                            "a STREAM and a class that runs beside it have different files named "
                                    + disputed(rival).orElseThrow(),
                            "give one of the two another name, as in CACHE('path#name')");
                }
                rival.withdraw();
            }
        }
    }

    /** The same, unless a rival has them. */
    @SuppressWarnings("LockNotBeforeTry") // The lock outlasts the method.
    public boolean tryEnter() {
        if (targets.isEmpty()) {
            return true;
        }
        inUse.lock();
        try {
            granted = granted || Links.grant(this);
            return granted;
        } finally {
            if (!granted) {
                inUse.unlock();
            }
        }
    }

    public void leave() {
        if (inUse.isHeldByCurrentThread()) {
            inUse.unlock();
        }
    }

    /** Gives the names up, once the code has left. */
    public void withdraw() {
        inUse.lock();
        try {
            granted = false;
            Links.withdraw(this);
        } finally {
            inUse.unlock();
        }
    }

    /** A name that is another file to the other. */
    Optional<String> disputed(Claim other) {
        return targets.entrySet().stream()
                .filter(link -> !link.getValue().equals(other.targets.getOrDefault(link.getKey(), link.getValue())))
                .map(Map.Entry::getKey)
                .findAny();
    }

    /** A new folder with these links alone, for a process, which can have a working folder to itself. */
    public Path apart() throws IOException {
        Path folder = Scratch.newFolder(run);
        for (Map.Entry<String, Path> target : targets.entrySet()) {
            Path link = folder.resolve(target.getKey());
            Files.createDirectories(requireNonNull(link.getParent()));
            Files.createSymbolicLink(link, target.getValue());
        }
        return folder;
    }
}
