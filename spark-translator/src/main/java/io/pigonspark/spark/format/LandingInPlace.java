package io.pigonspark.spark.format;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;

/**
 * An output that is written where it stays, for an object store cannot rename, and a class of the user's knows its path.
 * A marker names the run that is writing. A later run takes the folder over, be the earlier one dead or alive, and the
 * earlier one then commits nothing.
 */
public final class LandingInPlace implements Landing {
    private static final String MARKER = "_WRITING-";

    private final FileSystem files;
    private final Path output;
    private final boolean replaces;
    private final int run = ThreadLocalRandom.current().nextInt(1, Integer.MAX_VALUE);
    private final Path marker;
    private volatile boolean isCommitting;

    /** Takes the folder. One that it {@code replaces} keeps its files until the commit, for the script may be reading them. */
    public LandingInPlace(FileSystem files, Path output, boolean replaces) throws IOException {
        this.files = files;
        this.output = output;
        this.replaces = replaces;
        this.marker = new Path(output, MARKER + run);
        for (FileStatus entry : entries(files, output)) {
            if (!replaces || isScratch(entry)) {
                files.delete(entry.getPath(), true);
            }
        }
        files.create(marker).close();
    }

    /** Whether a folder holds only what a run has left that never finished it. */
    public static boolean isUnfinished(FileSystem files, Path folder) throws IOException {
        FileStatus[] entries = entries(files, folder);
        return Stream.of(entries).anyMatch(LandingInPlace::isMarker)
                && Stream.of(entries).allMatch(LandingInPlace::isScratch);
    }

    private static FileStatus[] entries(FileSystem files, Path folder) throws IOException {
        try {
            return files.listStatus(folder);
        } catch (FileNotFoundException e) {
            return new FileStatus[0];
        }
    }

    private static boolean isMarker(FileStatus entry) {
        return entry.getPath().getName().startsWith(MARKER);
    }

    private static boolean isScratch(FileStatus entry) {
        return Stream.of(MARKER, FileOutputCommitter.PENDING_DIR_NAME, "__magic")
                .anyMatch(entry.getPath().getName()::startsWith);
    }

    @Override
    public int attempt() {
        return run;
    }

    @Override
    public Path folder() {
        return output;
    }

    @Override
    public boolean mayCommit() throws IOException {
        isCommitting = isOurs();
        for (FileStatus entry : isCommitting && replaces ? entries(files, output) : new FileStatus[0]) {
            if (!isScratch(entry)) {
                files.delete(entry.getPath(), true);
            }
        }
        return isCommitting;
    }

    @Override
    public boolean publish() throws IOException {
        files.delete(marker, false);
        return true;
    }

    @Override
    public boolean isOurs() throws IOException {
        return files.exists(marker);
    }

    @Override
    public boolean mayAbort() throws IOException {
        return isOurs() || Stream.of(entries(files, output)).noneMatch(LandingInPlace::isMarker);
    }

    @Override
    public void discard() throws IOException {
        if (isOurs()) {
            files.delete(replaces && !isCommitting ? marker : output, true);
        }
    }
}
