package io.pigonspark.servers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What a script or a program gave. */
record Run(int exit, String out, String err) {
    private static final int LAST_WORDS = 2000;

    static Run of(ProcessBuilder program) throws IOException, InterruptedException {
        Path err = Files.createTempFile("run-", ".err");
        try {
            Process process = program.redirectError(err.toFile()).start();
            String out = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Run(process.waitFor(), out, new String(Files.readAllBytes(err), UTF_8));
        } finally {
            Files.delete(err);
        }
    }

    /** The output of a run that must have succeeded. */
    String output() {
        assertEquals(0, exit, () -> err.substring(Math.max(0, err.length() - LAST_WORDS)));
        return out;
    }

    /** The same, as sorted lines. */
    List<String> rows() {
        return output().lines().sorted().toList();
    }

    /** Checks that the run failed, named the cause, and printed no stack trace. */
    Run failedWith(String cause) {
        assertNotEquals(0, exit, err);
        assertTrue(err.contains(cause), err);
        assertFalse(err.contains("\n\tat "), err);
        return this;
    }
}
