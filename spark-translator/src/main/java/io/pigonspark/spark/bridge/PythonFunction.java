package io.pigonspark.spark.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.io.IOUtils;
import org.apache.pig.EvalFunc;
import org.apache.pig.data.Tuple;
import org.apache.pig.data.WritableByteArray;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.apache.pig.impl.streaming.PigStreamingUDF;
import org.apache.pig.impl.util.Utils;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;

/** A streaming_python function, which a CPython process serves for as long as the task runs. */
public final class PythonFunction extends EvalFunc<Object> {
    /** What Pig's codec expects after a value. Its own lines have a line break more. */
    private static final byte[] VALUE_END = {'|', '_'};

    private final String python;
    private final String script;
    private final String name;
    private final Schema schema;
    private final PigStreamingUDF codec;
    private @Nullable Process process;
    private @Nullable Path folder;

    /** The arguments are those that Pig's adapter gives its own class: the interpreter, the script without its suffix, the function and its schema. */
    public PythonFunction(String... arguments) throws IOException {
        this.python = arguments[0];
        this.script = arguments[1] + ".py";
        this.name = arguments[2];
        this.schema = Utils.getSchemaFromString(arguments[3]);
        this.codec = new PigStreamingUDF(schema.getField(0));
    }

    @Override
    public Schema outputSchema(Schema input) {
        return schema;
    }

    @Override
    public @Nullable Object exec(Tuple input) throws IOException {
        Process server = process != null ? process : start();
        WritableByteArray request = codec.serializeToBytes(input);
        int size = request.getLength() - codec.getRecordDelim().length;
        byte[] reply;
        int length;
        try {
            OutputStream out = server.getOutputStream();
            out.write((size + "\n").getBytes(UTF_8));
            out.write(request.getData(), 0, size);
            out.flush();
            length = readLength(server.getInputStream());
            reply = server.getInputStream().readNBytes(Math.abs(length));
        } catch (IOException e) {
            throw ended(server);
        }
        if (length < 0) {
            throw new Misfit(new String(reply, UTF_8));
        }
        // The codec looks for a null's three bytes even in an empty value.
        byte[] value = Arrays.copyOf(ArrayUtils.addAll(reply, VALUE_END), length + VALUE_END.length + 1);
        return codec.deserialize(value, 0, length + VALUE_END.length).get(0);
    }

    private static int readLength(InputStream in) throws IOException {
        StringBuilder digits = new StringBuilder();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new EOFException();
            }
            digits.append((char) next);
        }
        return Integer.parseInt(digits.toString());
    }

    private Misfit ended(Process server) throws IOException {
        int status = server.onExit().join().exitValue();
        List<String> said = new String(Files.readAllBytes(requireNonNull(folder).resolve("stderr")), UTF_8)
                .lines()
                .toList();
        return new Misfit(python + " exited with " + status + (said.isEmpty() ? "" : ": " + said.get(said.size() - 1)));
    }

    private Process start() throws IOException {
        Path own = Files.createTempDirectory("pig-on-spark-");
        folder = own;
        for (String file :
                List.of("serve_function.py", "/python/streaming/controller.py", "/python/streaming/pig_util.py")) {
            try (InputStream in = requireNonNull(PythonFunction.class.getResourceAsStream(file))) {
                Files.copy(in, own.resolve(Path.of(file).getFileName()));
            }
        }
        File source =
                FileUtils.toFile(Thread.currentThread().getContextClassLoader().getResource(script));
        // Spark has renamed the executor's copy, and Python imports by name; the link in the working folder has the
        // right one.
        Path link = Path.of(script.replaceFirst("^/", "")).toAbsolutePath();
        String module = (source != null
                                && !source.getName().equals(link.getFileName().toString())
                        ? link
                        : Path.of(script).toAbsolutePath())
                .normalize()
                .toString();
        // The property may hold options as well as the program.
        Process started = new ProcessBuilder(
                        "bash",
                        "-c",
                        "exec " + python + " \"$@\"",
                        "python",
                        own.resolve("serve_function.py").toString(),
                        module,
                        name)
                .redirectError(own.resolve("stderr").toFile())
                .start();
        process = started;
        Runnable end = () -> {
            Stream.concat(Stream.of(started.toHandle()), started.descendants())
                    .toList()
                    .forEach(ProcessHandle::destroyForcibly);
            FileUtils.deleteQuietly(own.toFile());
        };
        Optional.ofNullable(TaskContext.get())
                .ifPresent(task -> task.addTaskCompletionListener(completed -> {
                    end.run();
                }));
        return started;
    }

    /** Lets the interpreter run its exit handlers. */
    @Override
    public void finish() {
        if (process != null) {
            IOUtils.closeStream(process.getOutputStream());
            process.onExit().completeOnTimeout(process, 10, TimeUnit.SECONDS).join();
        }
    }
}
