package io.pigonspark.submit.compare;

import java.io.IOException;
import java.nio.file.Path;

/** Something that runs a script. */
public interface Engine {
    String name();

    /** Gives the exit code. All that it prints goes to the log. */
    int run(Path script, Path log) throws IOException;
}
