package io.pigonspark.spark.bridge;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import io.pigonspark.spark.findings.Finding;
import io.pigonspark.spark.findings.Findings;
import io.pigonspark.spark.kernel.CallSite;
import io.pigonspark.spark.shipping.WorkingFile;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.task.JobContextImpl;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.pig.CollectableLoadFunc;
import org.apache.pig.IndexableLoadFunc;
import org.apache.pig.LoadFunc;
import org.apache.pig.OrderedLoadFunc;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigSplit;
import org.apache.pig.backend.hadoop.executionengine.util.MapRedUtil;
import org.apache.pig.data.Tuple;
import org.apache.pig.tools.pigstats.PigStatusReporter;
import org.apache.spark.TaskContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/** Reads the splits of a LoadFunc, as Pig's own input format does. */
record UserScan(
        LoadSetup setup,
        Snapshot snapshot,
        List<WorkingFile> files,
        Broadcast<SerializableConfiguration> job,
        CallSite site,
        String written,
        LoadedRows rows)
        implements Serializable {
    private static final long COMBINED_BYTES = 32L << 20;

    /** A PigSplit as bytes, for the classes of its parts may be the user's. */
    @DefaultSerializer(JavaSerializer.class)
    record Task(String split) implements Serializable {}

    static List<Task> plan(LoadSetup setup, Configuration job) throws IOException, InterruptedException {
        LoadFunc loader = setup.create();
        setup.configure(loader, job);
        InputFormat<?, ?> format = loader.getInputFormat();
        List<InputSplit> splits = format.getSplits(new JobContextImpl(job, new JobID()));
        boolean combines = job.getBoolean("pig.splitCombination", true)
                && !job.getBoolean("pig.noSplitCombination", false)
                && !(loader instanceof IndexableLoadFunc)
                && !(loader instanceof CollectableLoadFunc && loader instanceof OrderedLoadFunc);
        long most = job.getLong("pig.maxCombinedSplitSize", 0);
        List<List<InputSplit>> groups = combines
                ? MapRedUtil.getCombinePigSplits(splits, most > 0 ? most : COMBINED_BYTES, job)
                : splits.stream().map(List::of).toList();
        job.setInt("pig.mapsplits.count", groups.size());
        List<Task> tasks = new ArrayList<>();
        for (List<InputSplit> group : groups) {
            PigSplit split = new PigSplit(group.toArray(InputSplit[]::new), 0, List.of(), tasks.size());
            split.setConf(job);
            DataOutputBuffer out = new DataOutputBuffer();
            split.write(out);
            tasks.add(new Task(new String(out.getData(), 0, out.getLength(), ISO_8859_1)));
        }
        return tasks;
    }

    Iterator<InternalRow> read(Task task) {
        Guest guest = Berth.of(snapshot).apart(snapshot, files, job.value().value(), site);
        Reading reading = guest.run(
                setup.user(),
                () -> setup.user().name() + " cannot read '" + written + "'",
                () -> new Reading(guest, task));
        TaskContext.get().addTaskCompletionListener(completed -> {
            reading.end();
        });
        return reading;
    }

    private final class Reading implements Iterator<InternalRow> {
        private final Guest guest;
        private final PigSplit split = new PigSplit();
        private final LoadFunc loader;
        private final InputFormat<?, ?> format;
        private final Tolerance tolerance;
        private final Function<Tuple, InternalRow> convert;
        private final TaskContext task = TaskContext.get();
        private @Nullable RecordReader<?, ?> reader;
        private @Nullable InternalRow ahead;
        private int opened;
        private long records;

        Reading(Guest guest, Task wanted) throws IOException {
            this.guest = guest;
            split.setConf(guest.job());
            split.readFields(new DataInputStream(new ByteArrayInputStream(wanted.split.getBytes(ISO_8859_1))));
            site.findings().readingSplit(site.place(), split.getSplitIndex());
            loader = setup.create();
            setup.configure(loader, guest.job());
            format = loader.getInputFormat();
            tolerance = new Tolerance(loader, setup.signature(), guest.job());
            convert = rows.open(site);
        }

        @Override
        public boolean hasNext() {
            if (ahead != null) {
                return true;
            }
            ClassLoader before = guest.enter();
            try {
                Tuple tuple = nextTuple();
                ahead = tuple == null ? null : convert.apply(tuple);
                return ahead != null;
            } catch (Exception | LinkageError | AssertionError | StackOverflowError e) {
                throw guest.failed(setup.user(), setup.user().name() + " cannot read " + place(), e);
            } finally {
                guest.leave(before);
            }
        }

        private @Nullable Tuple nextTuple() throws IOException, InterruptedException {
            while (reader != null || openNext()) {
                try {
                    Tuple tuple = loader.getNext();
                    if (tuple != null) {
                        tolerance.succeeded();
                        return tuple;
                    }
                    close();
                } catch (IOException | RuntimeException e) {
                    if (!tolerance.bears(e)) {
                        throw e;
                    }
                }
            }
            return null;
        }

        private boolean openNext() throws IOException, InterruptedException {
            if (opened == split.getNumPaths() || task.isInterrupted()) {
                task.killTaskIfInterrupted();
                return false;
            }
            split.setCurrentIdx(opened++);
            TaskAttemptContext attempt = new TaskAttemptContextImpl(
                    guest.job(),
                    TaskAttemptID.forName(guest.job().get(MRJobConfig.TASK_ATTEMPT_ID)),
                    PigStatusReporter.getInstance());
            reader = format.createRecordReader(split.getWrappedSplit(), attempt);
            reader.initialize(split.getWrappedSplit(), attempt);
            loader.prepareToRead(reader, split);
            Findings.readingFrom(
                    split.getWrappedSplit() instanceof FileSplit file
                            ? file.getPath().toString()
                            : "",
                    "");
            return true;
        }

        private String place() {
            return opened > 0 && split.getWrappedSplit() instanceof FileSplit file
                    ? file.getPath().toString()
                    : "'" + written + "'";
        }

        private void close() throws IOException {
            RecordReader<?, ?> open = reader;
            reader = null;
            if (open != null) {
                open.close();
            }
        }

        @Override
        public InternalRow next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            InternalRow row = requireNonNull(ahead);
            ahead = null;
            records++;
            return row;
        }

        void end() {
            Findings.doneReading();
            guest.note(Finding.Event.RECORD_READ, written, "", records, "");
            guest.run(setup.user(), () -> setup.user().name() + " cannot close " + place(), () -> {
                close();
                return this;
            });
        }
    }
}
