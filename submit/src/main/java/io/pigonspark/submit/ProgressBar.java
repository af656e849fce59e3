package io.pigonspark.submit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pigonspark.submit.script.Progress;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Optional;
import java.util.Timer;
import java.util.TimerTask;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** One line on a terminal that shows how far the running stages have come. */
final class ProgressBar implements AutoCloseable {
    private static final int WIDTH = 30;
    private static final long PERIOD_MILLIS = 200;
    private static final String ERASE_LINE = "\r\033[K";

    private final PrintStream err;
    private @Nullable Timer timer;
    private boolean wanted = true;
    private boolean visible;
    private boolean atLineStart = true;

    ProgressBar(PrintStream err) {
        this.err = err;
    }

    synchronized void follow(SparkSession spark) {
        if (timer == null && Terminal.isAttachedTo(2)) {
            timer = new Timer("progress", true);
            timer.schedule(
                    new TimerTask() {
                        @Override
                        public void run() {
                            draw(spark);
                        }
                    },
                    PERIOD_MILLIS,
                    PERIOD_MILLIS);
        }
    }

    /** A stream that prints on a clean line, and whose errors are its target's. */
    PrintStream clearing(PrintStream target) {
        return new PrintStream(
                new OutputStream() {
                    @Override
                    public void write(int value) throws IOException {
                        write(new byte[] {(byte) value}, 0, 1);
                    }

                    @Override
                    public void write(byte[] bytes, int start, int length) throws IOException {
                        synchronized (ProgressBar.this) {
                            clear();
                            target.write(bytes, start, length);
                            atLineStart = length == 0 ? atLineStart : bytes[start + length - 1] == '\n';
                            if (target.checkError()) {
                                throw new IOException("nothing reads this stream any more");
                            }
                        }
                    }
                },
                false,
                UTF_8);
    }

    synchronized void show() {
        wanted = true;
        atLineStart = true;
    }

    synchronized void hide() {
        wanted = false;
        clear();
    }

    private synchronized void draw(SparkSession spark) {
        Optional<Progress> progress = wanted && atLineStart ? Progress.of(spark) : Optional.empty();
        progress.ifPresentOrElse(
                now -> {
                    int filled = (int) ((long) WIDTH * now.done() / now.total());
                    err.print(ERASE_LINE + "Stage " + now.stage() + " [" + "#".repeat(filled)
                            + ".".repeat(WIDTH - filled) + "] " + now.done() + "/" + now.total() + " tasks");
                    err.flush();
                    visible = true;
                },
                this::clear);
    }

    private void clear() {
        if (visible) {
            err.print(ERASE_LINE);
            err.flush();
            visible = false;
        }
    }

    @Override
    public synchronized void close() {
        hide();
        if (timer != null) {
            timer.cancel();
        }
    }
}
