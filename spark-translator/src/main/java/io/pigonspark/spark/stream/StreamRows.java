package io.pigonspark.spark.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.pigonspark.planner.types.Schema;
import io.pigonspark.spark.findings.Diagnosis;
import io.pigonspark.spark.format.text.LimitedLine;
import io.pigonspark.spark.kernel.CallSite;
import io.pigonspark.spark.nested.BagEvaluator;
import io.pigonspark.spark.program.NestedProgram;
import io.pigonspark.spark.program.PartitionOperator;
import io.pigonspark.spark.session.Causes;
import io.pigonspark.spark.shipping.Claim;
import io.pigonspark.spark.shipping.DistributedCache;
import io.pigonspark.spark.shipping.Scratch;
import io.pigonspark.spark.shipping.Shipment;
import io.pigonspark.spark.shipping.TaskIds;
import io.pigonspark.spark.shipping.WorkingFile;
import io.pigonspark.spark.value.ByteSink;
import io.pigonspark.spark.value.DataError;
import io.pigonspark.spark.value.Values;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.util.LineReader;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.slf4j.LoggerFactory;

/** Runs a STREAM's program once for each partition that has rows. */
record StreamRows(
        Launch launch, Shipment shipment, List<WorkingFile> files, Schema schema, LineWriter writer, LineParser parser)
        implements PartitionOperator, Serializable {
    private static final int CHUNK = 64 << 10;
    private static final int SHOWN_ERROR_LINES = 3;
    private static final int LOGGED_ERROR_LINES = 1000;

    @Override
    public boolean isRepeatable() {
        return false;
    }

    @Override
    public UnaryOperator<JavaRDD<InternalRow>> prepare(Function<NestedProgram, BagEvaluator> compiler, CallSite site) {
        return rows -> rows.mapPartitions(part -> part.hasNext() ? new Run(part, site) : Collections.emptyIterator());
    }

    private final class Run implements Iterator<InternalRow> {
        private final CallSite site;
        private final JobConf job;
        private final TaskAttemptID attempt;

        private final Path folder;
        private final Path errors;
        private final Function<byte[], ArrayData> parse;
        private final Text line = new LimitedLine();
        private final Pipe pipe;
        private final LineReader lines;
        private boolean ahead;
        private boolean ended;

        Run(Iterator<InternalRow> rows, CallSite site) throws IOException {
            TaskContext task = TaskContext.get();
            this.site = site;
            this.job = new JobConf(site.hadoop().value().value());
            this.attempt = TaskIds.of(task, new JobID(Long.toString(site.startedAt()), task.stageId()), TaskType.MAP);
            TaskIds.set(job, attempt);
            Claim links = DistributedCache.provide(shipment, files, job);
            task.addTaskCompletionListener(completed -> {
                links.leave();
                links.withdraw();
            });
            this.folder = launch.folder(shipment.run(), links);
            this.errors = Scratch.newFolder(shipment.run()).resolve("stderr");
            this.parse = parser.open(site);
            this.pipe = new Pipe(launch.builder(folder, job).redirectError(errors.toFile()), input(chunks(rows)));
            task.addTaskCompletionListener(completed -> {
                close();
            });
            this.lines = new LineReader(launch.outputFile() == null ? pipe : outputFile(launch.outputFile()));
        }

        private Supplier<byte[]> chunks(Iterator<InternalRow> rows) {
            ByteSink text = new ByteSink();
            Consumer<InternalRow> write = writer.open(schema, text, site);
            return () -> {
                text.clear();
                while (text.length() < CHUNK && rows.hasNext()) {
                    write.accept(rows.next());
                }
                return text.toArray();
            };
        }

        /** What goes to standard input. A file is written whole before the program starts. */
        private Supplier<byte[]> input(Supplier<byte[]> chunks) throws IOException {
            if (launch.inputFile() == null) {
                return chunks;
            }
            try (OutputStream out = Files.newOutputStream(folder.resolve(launch.inputFile()))) {
                for (byte[] chunk = chunks.get(); chunk.length > 0; chunk = chunks.get()) {
                    out.write(chunk);
                }
            }
            return () -> new byte[0];
        }

        private InputStream outputFile(String name) throws IOException {
            pipe.transferTo(OutputStream.nullOutputStream());
            checkStatus();
            if (!Files.exists(folder.resolve(name))) {
                throw failure("has not written " + name);
            }
            return Files.newInputStream(folder.resolve(name));
        }

        @Override
        public boolean hasNext() {
            if (ahead || ended) {
                return ahead;
            }
            try {
                ahead = lines.readLine(line) > 0;
                ended = !ahead;
                if (ended) {
                    checkStatus();
                    keepFiles();
                }
                return ahead;
            } catch (IOException e) {
                throw new DataError("cannot read what `" + launch.shown() + "` gives: " + Causes.describe(e), null)
                        .at(site.number());
            }
        }

        @Override
        public InternalRow next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            ahead = false;
            return Values.row(parse.apply(line.copyBytes()));
        }

        private void checkStatus() throws IOException {
            int status = pipe.exitStatus();
            if (status != 0) {
                throw failure("exited with " + status);
            }
        }

        private void keepFiles() throws IOException {
            for (String name : launch.secondaryFiles()) {
                if (!Files.exists(folder.resolve(name))) {
                    throw failure("has not written " + name);
                }
            }
            launch.keepFiles(folder, errors, attempt, job);
        }

        private DataError failure(String what) throws IOException {
            List<String> said = lastErrors(SHOWN_ERROR_LINES);
            String hint = said.stream().anyMatch(text -> text.contains("\\u000D") || text.contains("\\r"))
                    ? "if the program was saved on Windows, remove its carriage returns"
                    : said.isEmpty() && launch.commandLine().contains("grep")
                            ? "grep exits with 1 where no line matches, which fails a STREAM in Pig too"
                            : null;
            return new DataError(
                            "`" + launch.shown() + "` " + what
                                    + (said.isEmpty() ? "" : ": " + String.join(" | ", said)),
                            hint)
                    .at(site.number());
        }

        private List<String> lastErrors(int count) throws IOException {
            try (RandomAccessFile file = new RandomAccessFile(errors.toFile(), "r")) {
                byte[] tail = new byte[(int) Math.min(file.length(), 200L * count)];
                file.seek(file.length() - tail.length);
                file.readFully(tail);
                List<String> all = Pattern.compile("\n")
                        .splitAsStream(new String(tail, UTF_8))
                        .filter(text -> !text.isBlank())
                        .map(text -> Diagnosis.visible(text.stripLeading()))
                        .toList();
                return all.subList(Math.max(0, all.size() - count), all.size());
            }
        }

        private void close() {
            pipe.close();
            IOUtils.closeStream(lines);
            try {
                lastErrors(LOGGED_ERROR_LINES)
                        .forEach(text ->
                                LoggerFactory.getLogger(StreamRows.class).warn("{}: {}", launch.shown(), text));
                Launch.leave(folder);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            FileUtil.fullyDelete(requireNonNull(errors.getParent()).toFile());
        }
    }
}
