package io.pigonspark.spark.shipping;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.util.ShutdownHookManager;

/** A private folder for each run in this JVM, which goes when the run or the JVM ends. */
public final class Scratch {
    private static final Map<String, Path> FOLDERS = new HashMap<>();

    private Scratch() {}

    public static synchronized Path newFolder(String run) throws IOException {
        if (!FOLDERS.containsKey(run)) {
            FOLDERS.put(run, Files.createTempDirectory("pig-on-spark-"));
            Runtime.getRuntime().addShutdownHook(new Thread(() -> remove(run)));
        }
        return Files.createTempDirectory(FOLDERS.get(run), "");
    }

    /** A folder that goes once Spark has stopped, as the JVM ends. */
    public static Path untilExit() {
        try {
            Path folder = Files.createTempDirectory("pig-on-spark-");
            ShutdownHookManager.get().addShutdownHook(() -> FileUtil.fullyDelete(folder.toFile()), 0);
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Path fetch(String run, org.apache.hadoop.fs.Path source, Configuration hadoop) throws IOException {
        Path copy = newFolder(run).resolve(source.getName());
        FileUtil.copy(source.getFileSystem(hadoop), source, copy.toFile(), false, hadoop);
        return copy;
    }

    static synchronized void remove(String run) {
        Path folder = FOLDERS.remove(run);
        if (folder != null) {
            FileUtil.fullyDelete(folder.toFile());
        }
    }
}
