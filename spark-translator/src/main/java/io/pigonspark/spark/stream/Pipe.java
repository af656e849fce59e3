package io.pigonspark.spark.stream;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.apache.spark.TaskContext;

/**
 * A running program, read as the stream of what it prints. Only the bytes go through other threads: the reading thread
 * makes the next input whenever the program can take some, so neither side waits for the other for ever.
 */
final class Pipe extends InputStream {
    private static final int CHUNK = 64 << 10;
    private static final long PATIENCE_MILLIS = 200;
    private static final Set<Pipe> RUNNING = ConcurrentHashMap.newKeySet();

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> RUNNING.forEach(Pipe::close)));
    }

    private final Process process;
    private final Supplier<byte[]> input;
    private final TaskContext task = TaskContext.get();
    private final ExecutorService writer = thread();
    private final ExecutorService reader = thread();

    /** What the two threads have finished, as the work that follows from it. */
    private final BlockingQueue<Runnable> done = new LinkedBlockingQueue<>();

    private ByteBuffer printed = ByteBuffer.allocate(0);
    private boolean inputEnded;
    private boolean outputEnded;

    /** An empty chunk ends the input. */
    Pipe(ProcessBuilder builder, Supplier<byte[]> input) throws IOException {
        this.process = builder.start();
        this.input = input;
        RUNNING.add(this);
        // With two chunks under way, one is made while the other is written.
        done.addAll(List.of(this::feed, this::feed));
        reader.execute(this::readChunk);
    }

    private static ExecutorService thread() {
        return Executors.newSingleThreadExecutor(new BasicThreadFactory.Builder()
                .daemon(true)
                .namingPattern("stream")
                .build());
    }

    private void feed() {
        if (!inputEnded) {
            byte[] chunk = input.get();
            inputEnded = chunk.length == 0;
            writer.execute(() -> write(chunk));
        }
    }

    private void write(byte[] chunk) {
        try {
            if (chunk.length == 0) {
                process.getOutputStream().close();
            } else {
                process.getOutputStream().write(chunk);
                done.add(this::feed);
            }
        } catch (IOException e) {
            // The program has read all that it wants, as `head` does. Its exit status tells whether it failed.
            done.add(() -> inputEnded = true);
        }
    }

    private void readChunk() {
        try {
            byte[] chunk = new byte[CHUNK];
            int length = process.getInputStream().read(chunk);
            done.add(() -> {
                outputEnded = length < 0;
                if (!outputEnded) {
                    printed = ByteBuffer.wrap(chunk, 0, length);
                    reader.execute(this::readChunk);
                }
            });
        } catch (IOException e) {
            done.add(() -> {
                throw new UncheckedIOException(e);
            });
        }
    }

    @Override
    public int read(byte[] target, int offset, int most) throws IOException {
        try {
            while (!printed.hasRemaining()) {
                if (outputEnded && inputEnded) {
                    return -1;
                }
                Runnable next = done.poll(PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
                task.killTaskIfInterrupted();
                if (next != null) {
                    next.run();
                }
            }
        } catch (InterruptedException e) {
            throw new InterruptedIOException();
        }
        int length = Math.min(most, printed.remaining());
        printed.get(target, offset, length);
        return length;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    int exitStatus() throws InterruptedIOException {
        try {
            while (!process.waitFor(PATIENCE_MILLIS, TimeUnit.MILLISECONDS)) {
                task.killTaskIfInterrupted();
            }
            return process.exitValue();
        } catch (InterruptedException e) {
            throw new InterruptedIOException();
        }
    }

    /** Ends the program and all that it has started, if they still run. */
    @Override
    public void close() {
        Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .toList()
                .forEach(ProcessHandle::destroyForcibly);
        writer.shutdownNow();
        reader.shutdownNow();
        RUNNING.remove(this);
    }
}
