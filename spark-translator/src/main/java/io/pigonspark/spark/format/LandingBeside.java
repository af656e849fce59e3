package io.pigonspark.spark.format;

import java.io.IOException;
import java.util.UUID;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** An output that is made under a hidden name, and renamed. A driver that dies leaves nothing in a rerun's way. */
final class LandingBeside implements Landing {
    private final FileSystem files;
    private final Path output;
    private final Path hidden;
    private final boolean replaces;

    LandingBeside(FileSystem files, Path output, boolean replaces) {
        this.files = files;
        this.output = output;
        this.replaces = replaces;
        this.hidden =
                new Path(output.getParent(), "_" + StringUtils.left(output.getName(), 50) + "-" + UUID.randomUUID());
    }

    @Override
    public Path folder() {
        return hidden;
    }

    @Override
    public int attempt() {
        return 0;
    }

    @Override
    public boolean mayCommit() {
        return true;
    }

    /** Hadoop moves a folder into one that exists, where its name hides it. */
    @Override
    public boolean publish() throws IOException {
        if (replaces) {
            files.delete(output, true);
        }
        if (!files.exists(output) && !files.rename(hidden, output)) {
            throw new IOException("cannot write " + output + "; the new output is in " + hidden);
        }
        Path inside = new Path(output, hidden.getName());
        boolean isLate = files.exists(hidden) || files.exists(inside);
        if (isLate) {
            files.delete(hidden, true);
            files.delete(inside, true);
        }
        return !isLate;
    }

    @Override
    public boolean isOurs() {
        return true;
    }

    @Override
    public boolean mayAbort() {
        return true;
    }

    @Override
    public void discard() throws IOException {
        files.delete(hidden, true);
    }
}
