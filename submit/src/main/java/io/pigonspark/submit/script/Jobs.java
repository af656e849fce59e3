package io.pigonspark.submit.script;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.Operator;
import io.pigonspark.parser.syntax.Statement;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.rewrite.Rewriter;
import io.pigonspark.spark.bridge.DriverHost;
import io.pigonspark.spark.findings.Diagnosis;
import io.pigonspark.spark.findings.Finding;
import io.pigonspark.spark.format.InputFiles;
import io.pigonspark.spark.format.Loader;
import io.pigonspark.spark.format.NativeJob;
import io.pigonspark.spark.format.Storer;
import io.pigonspark.spark.run.Batch;
import io.pigonspark.spark.run.Glimpse;
import io.pigonspark.spark.session.Causes;
import io.pigonspark.spark.session.Settings;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Runs STOREs and DUMPs when Pig would: the STOREs wait, and go as one batch when something needs their effects. */
public final class Jobs {
    public static final String MULTIQUERY = "opt.multiquery";
    public static final String STOP_ON_FAILURE = "stop.on.failure";

    /** Turns the planner's rewrites off, so that tests can hold them against the general path. */
    private static final String REWRITE = "pigonspark.rewrite";

    private static final int MOST_AT_ONCE = 8;

    private final Settings settings;
    private final Report report;
    private final boolean checksOnly;
    private final List<Store> pending = new ArrayList<>();
    private final List<DriverHost.Output> outputs = new ArrayList<>();
    private final Map<String, Long> inputs = new LinkedHashMap<>();
    private final NativeJobs nativeJobs;

    record Store(Statement.Store statement, Relation relation, Storer storer) {
        /** Whether one of the two touches what the other writes. */
        boolean conflictsWith(Store other) {
            return InputFiles.overlap(storer.path(), other.storer.path()) || reads(other) || other.reads(this);
        }

        DriverHost.Output output(long records, @Nullable ScriptError error) {
            String alias = statement.input() instanceof Operator.Alias named
                    ? named.name()
                    : relation.origin().alias();
            return new DriverHost.Output(
                    alias, statement.location().path(), storer.path(), statement.storer(), records, error);
        }

        private boolean reads(Store other) {
            return Loader.allOf(relation).stream().anyMatch(loader -> loader.dependsOn(other.storer.path()));
        }
    }

    Jobs(Settings settings, Report report, boolean checksOnly) {
        this.settings = settings;
        this.report = report;
        this.checksOnly = checksOnly;
        this.nativeJobs = new NativeJobs(settings, this::storeInput);
    }

    Jobs checking() {
        return new Jobs(settings, report, true);
    }

    boolean checksOnly() {
        return checksOnly;
    }

    void add(Store store) {
        pending.add(store);
        if (!checksOnly && !settings.isOn(MULTIQUERY, true)) {
            runPending();
        }
    }

    /** The STOREs that have not run yet, which are no longer waiting. */
    List<Store> takePending() {
        List<Store> stores = List.copyOf(pending);
        pending.clear();
        return stores;
    }

    List<Store> pending() {
        return List.copyOf(pending);
    }

    /** An output that exists stops the whole batch before it starts. A STORE that fails stops no other. */
    void runPending() {
        List<Store> stores = takePending();
        if (stores.isEmpty() || checksOnly) {
            return;
        }
        Set<Object> paths = new HashSet<>();
        for (Store store : stores) {
            store.storer.check(store.relation.schema());
            if (!paths.add(store.storer.path())) {
                throw new ScriptError(
                        ErrorCode.CLASH,
                        store.statement.location().span(),
                        "an earlier STORE writes to this path too",
                        "give each STORE a folder of its own");
            }
        }
        boolean stopsOnFailure = settings.isOn(STOP_ON_FAILURE, false);
        ExecutorService threads =
                Executors.newFixedThreadPool(MOST_AT_ONCE, task -> DeepThreads.unstarted(task, "store"));
        try (Batch batch = batch(stores.stream().map(Store::relation).toList())) {
            List<CompletableFuture<Long>> runs = new ArrayList<>();
            for (Store store : stores) {
                CompletableFuture<?>[] earlier = IntStream.range(0, runs.size())
                        .filter(i -> stopsOnFailure || stores.get(i).conflictsWith(store))
                        .mapToObj(
                                i -> stopsOnFailure ? runs.get(i) : runs.get(i).exceptionally(failure -> 0L))
                        .toArray(CompletableFuture<?>[]::new);
                runs.add(CompletableFuture.allOf(earlier)
                        .thenApplyAsync(
                                ready -> {
                                    nativeJobs.runFor(store.relation);
                                    return batch.store(store.relation, store.storer, store.statement.span());
                                },
                                threads));
            }
            for (int i = 0; i < stores.size(); i++) {
                await(runs.get(i), stores.get(i), stopsOnFailure);
            }
            report.found(batch.findings());
            inputs.putAll(Diagnosis.recordsRead(batch.findings()));
            settings.cancellation().check();
        } finally {
            threads.shutdown();
        }
    }

    private void storeInput(NativeJob job) {
        job.storer().check(job.input().schema());
        try (Batch batch = batch(List.of(job.input()))) {
            batch.store(job.input(), job.storer(), job.statement().span());
            report.found(batch.findings());
        }
    }

    /** What the batches since the last call have read and written. */
    DriverHost.Outcome takeOutcome() {
        DriverHost.Outcome outcome = new DriverHost.Outcome(List.copyOf(outputs), new LinkedHashMap<>(inputs));
        outputs.clear();
        inputs.clear();
        return outcome;
    }

    private void await(CompletableFuture<Long> run, Store store, boolean stopsOnFailure) {
        String path = store.statement.location().path();
        try {
            report.stored(path, run.join());
            outputs.add(store.output(run.join(), null));
        } catch (CompletionException e) {
            ScriptError error = Causes.find(e, ScriptError.class).orElseThrow(() -> e);
            if (stopsOnFailure) {
                throw error;
            }
            report.failed(path, error);
            outputs.add(store.output(-1, error));
        }
    }

    void dump(Relation relation, PrintStream out, Span statement) {
        runPending();
        nativeJobs.runFor(relation);
        try (Batch batch = batch(List.of(relation))) {
            batch.dump(
                    relation,
                    chunk -> {
                        settings.cancellation().check();
                        out.writeBytes(chunk);
                        // Nobody reads on after a broken pipe, as from `head`.
                        return !out.checkError();
                    },
                    statement);
            report.found(batch.findings());
        }
    }

    /** The first rows of a DUMP. */
    public List<Glimpse> preview(Relation relation, int count, Span statement) {
        runPending();
        nativeJobs.runFor(relation);
        try (Batch batch = batch(List.of(relation))) {
            List<Glimpse> rows = batch.preview(relation, count, statement);
            // The input may have been read only in part.
            report.found(batch.findings().stream()
                    .filter(finding -> finding.topic().event() != Finding.Event.RECORD_READ)
                    .toList());
            return rows;
        }
    }

    JavaRDD<InternalRow> handOver(Relation relation, StructType natural) {
        nativeJobs.runFor(relation);
        return batch(List.of(relation))
                .handOver(relation, natural, relation.origin().span());
    }

    String explain(Relation relation, Span statement) {
        try (Batch batch = batch(List.of(relation))) {
            return batch.explain(relation, statement);
        }
    }

    String illustrate(Relation relation, Span statement) {
        try (Batch batch =
                new Batch(settings.sparkAccess().provider()::session, settings, List.of(), List.of(relation))) {
            return batch.illustrate(relation, statement);
        }
    }

    private Batch batch(List<Relation> outputs) {
        return new Batch(
                settings.sparkAccess().provider()::session,
                settings,
                settings.isOn(REWRITE, true) ? Rewriter.standardRules() : List.of(),
                outputs);
    }
}
