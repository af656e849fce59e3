package io.pigonspark.submit;

import java.io.IOException;

/** Tells a person's terminal from a file or a pipe. */
final class Terminal {
    private Terminal() {}

    /** Java's console says nothing of one stream alone, and a person often sends only the results to a file. */
    static boolean isAttachedTo(int descriptor) {
        try {
            return new ProcessBuilder("test", "-t", String.valueOf(descriptor))
                            .inheritIO()
                            .start()
                            .onExit()
                            .join()
                            .exitValue()
                    == 0;
        } catch (IOException e) {
            return false;
        }
    }
}
