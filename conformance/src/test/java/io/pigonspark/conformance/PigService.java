package io.pigonspark.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.pig.PigRunner;
import org.apache.pig.tools.pigstats.PigStats;

/**
 * Runs on Apache Pig's class path. It reads a line of arguments, runs Pig with them, and answers with the exit code and
 * Pig's message. What the script prints goes to the file that the only argument names.
 */
public final class PigService {
    private PigService() {}

    public static void main(String[] args) throws IOException {
        PrintStream answers = System.out;
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String request = requests.readLine(); request != null; request = requests.readLine()) {
            try (PrintStream printed = new PrintStream(new FileOutputStream(args[0]), true, UTF_8)) {
                System.setOut(printed);
                PigStats stats = PigRunner.run(request.split(" ", -1), null);
                answers.println(stats.getReturnCode() + " "
                        + String.valueOf(stats.getErrorMessage()).replaceAll("\\s+", " "));
            }
        }
        System.exit(0);
    }

    /** Without its native library, Hadoop starts a process for each permission that it reads or sets. */
    public static final class WithoutPermissions extends LocalFileSystem {
        public WithoutPermissions() {
            super(new RawLocalFileSystem() {
                @Override
                public void setPermission(Path path, FsPermission permission) {}

                @Override
                public FileStatus getFileStatus(Path path) throws IOException {
                    FileStatus file = super.getFileStatus(path);
                    return new FileStatus(
                            file.getLen(),
                            file.isDirectory(),
                            1,
                            file.getBlockSize(),
                            file.getModificationTime(),
                            file.getPath());
                }
            });
        }
    }
}
