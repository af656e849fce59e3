package io.pigonspark.submit.editing;

import io.pigonspark.spark.session.Settings;
import java.io.IOException;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Completes the path of a file. */
final class Paths {
    private Paths() {}

    /** A path without a scheme is on this machine if {@code isLocal}, and otherwise where LOAD looks. */
    static Stream<Completion.Choice> after(String begun, boolean isLocal, Settings settings) {
        String folder = begun.substring(0, begun.lastIndexOf('/') + 1);
        try {
            Path written = new Path(folder.isEmpty() ? "." : folder);
            Path place = written.toUri().getScheme() != null
                    ? written
                    : new Path(
                            isLocal
                                    ? FileSystem.getLocal(settings.hadoop()).getWorkingDirectory()
                                    : settings.workingDirectory(),
                            written);
            return Stream.of(place.getFileSystem(settings.hadoop())
                            .listStatus(place, entry -> (folder + entry.getName()).startsWith(begun)))
                    .filter(entry -> !entry.getPath().getName().startsWith(".") || begun.length() > folder.length())
                    .map(entry -> new Completion.Choice(
                            folder + entry.getPath().getName() + (entry.isDirectory() ? "/" : ""),
                            Completion.Kind.PATH,
                            ""));
        } catch (IOException | IllegalArgumentException nothingThere) {
            return Stream.empty();
        }
    }
}
