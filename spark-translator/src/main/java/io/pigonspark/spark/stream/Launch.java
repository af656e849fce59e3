package io.pigonspark.spark.stream;

import io.pigonspark.spark.session.MachineText;
import io.pigonspark.spark.shipping.Claim;
import io.pigonspark.spark.shipping.Scratch;
import io.pigonspark.spark.shipping.Shipment;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.jspecify.annotations.Nullable;

/**
 * How a task starts a STREAM's program.
 *
 * @param shown the command line without its secrets, which only the driver knows
 * @param inputFile what it reads in place of standard input
 * @param outputFile what it writes in place of standard output
 * @param secondaryFiles what else it writes, to be kept beside the rows
 * @param errorFiles how many tasks keep their standard error, in {@code errorFolder}
 * @param sideFiles the folder in which both kinds of files wait for a STORE
 */
record Launch(
        String commandLine,
        String shown,
        @Nullable String inputFile,
        @Nullable String outputFile,
        List<String> secondaryFiles,
        @Nullable String errorFolder,
        int errorFiles,
        @Nullable String sideFiles)
        implements Serializable {
    private static final Pattern QUOTED = Pattern.compile("'[^']*'|\"[^\"]*\"");

    /**
     * The working folder. A task that writes files, or whose links are another's just now, gets one of its own, with
     * links to all else.
     */
    Path folder(String run, Claim links) throws IOException {
        Path shared = Path.of("").toAbsolutePath();
        List<String> written = Stream.concat(
                        Stream.of(inputFile, outputFile).filter(Objects::nonNull), secondaryFiles.stream())
                .toList();
        if (written.isEmpty() && links.tryEnter()) {
            return shared;
        }
        Path own = Scratch.newFolder(run);
        Set<Path> taken = written.stream()
                .map(name -> own.resolve(name).normalize())
                .collect(Collectors.toCollection(HashSet::new));
        for (Path source : List.of(links.apart(), shared)) {
            try (Stream<Path> entries = Files.list(source)) {
                for (Path entry : entries.toList()) {
                    Path link = own.resolve(entry.getFileName());
                    if (taken.add(link)) {
                        Files.createSymbolicLink(link, entry);
                    }
                }
            }
        }
        return own;
    }

    /** Removes a task's own folder. In a local run, what the program wrote there stays in the working folder, as Pig's does. */
    static synchronized void leave(Path folder) throws IOException {
        Path shared = Path.of("").toAbsolutePath();
        if (folder.equals(shared)) {
            return;
        }
        try (Stream<Path> entries = Files.list(folder)) {
            for (Path entry : entries.filter(one -> Shipment.isDriver() && !Files.isSymbolicLink(one))
                    .toList()) {
                if (Files.isDirectory(entry)) {
                    FileUtils.copyDirectoryToDirectory(entry.toFile(), shared.toFile());
                } else {
                    Files.move(entry, shared.resolve(entry.getFileName()), StandardCopyOption.REPLACE_EXISTING);
                }
            }
        }
        FileUtil.fullyDelete(folder.toFile());
    }

    ProcessBuilder builder(Path folder, Configuration job) {
        // Pig makes the program executable, which a copy from a zip or from Windows is not.
        File program =
                folder.resolve(commandLine.strip().split("[\\s'\"]", 2)[0]).toFile();
        if (!commandLine.strip().startsWith("/") && program.isFile() && !program.canExecute()) {
            program.setExecutable(true);
        }
        // For Pig a closing quote ends a word.
        ProcessBuilder builder = new ProcessBuilder(
                        "bash",
                        "-c",
                        MachineText.command(
                                "exec " + QUOTED.matcher(commandLine).replaceAll("$0 ")))
                .directory(folder.toFile());
        builder.environment().merge("PATH", folder.toString(), (path, last) -> path + File.pathSeparator + last);
        for (String property : job.getTrimmedStrings("pig.streaming.environment")) {
            Optional.ofNullable(job.get(property))
                    .ifPresent(value -> builder.environment().put(property, value));
        }
        return builder;
    }

    /** Keeps what a task's program has left, under the names that Pig gives it. */
    void keepFiles(Path folder, Path errors, TaskAttemptID attempt, Configuration job) throws IOException {
        int task = attempt.getTaskID().getId();
        for (String name : secondaryFiles) {
            keep(folder.resolve(name), String.format(Locale.ROOT, "%s/part-%05d", name, task), job);
        }
        if (errorFolder != null && task < errorFiles) {
            keep(errors, "_logs/" + errorFolder + "/" + attempt, job);
        }
    }

    private void keep(Path file, String name, Configuration job) throws IOException {
        org.apache.hadoop.fs.Path target = new org.apache.hadoop.fs.Path(sideFiles + "/" + name);
        try (OutputStream out = target.getFileSystem(job).create(target)) {
            Files.copy(file, out);
        }
    }
}
