package io.pigonspark.submit;

import java.util.ArrayList;
import io.pigonspark.spark.run.Batch;
import io.pigonspark.parser.source.ErrorCode;
import java.util.HashSet;
import java.util.List;
import java.io.PrintStream;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.rewrite.Rewriter;
import io.pigonspark.parser.source.ScriptError;
import java.util.Set;
import io.pigonspark.spark.session.Settings;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.Statement;
import io.pigonspark.spark.format.Storer;
/** Runs STOREs and DUMPs when Pig would: the STOREs wait, and go as one batch when something needs their effects. */
final class Jobs {
    static final String MULTIQUERY = "opt.multiquery";
    static final String STOP_ON_FAILURE = "stop.on.failure";

    /** Turns the planner's rewrites off, so that tests can hold them against the general path. */
    static final String REWRITE = "pigonspark.rewrite";

    private final SparkStarter spark;
    private final Settings settings;
    private final Report report;
    private final boolean checksOnly;
    private final List<Store> pending = new ArrayList<>();

    record Store(Statement.Store statement, Relation relation, Storer storer) {}

    Jobs(SparkStarter spark, Settings settings, Report report, boolean checksOnly) {
        this.spark = spark;
        this.settings = settings;
        this.report = report;
        this.checksOnly = checksOnly;
    }

    void add(Store store) {
        if (!checksOnly) {
            pending.add(store);
        }
        if (!isOn(MULTIQUERY, true)) {
            runPending();
        }
    }

    /** An output that exists stops the whole batch before it starts. A STORE that fails stops no other. */
    void runPending() {
        List<Store> stores = List.copyOf(pending);
        pending.clear();
        Set<Object> paths = new HashSet<>();
        for (Store store : stores) {
            store.storer.checkOutput();
            if (!paths.add(store.storer.path())) {
                throw new ScriptError(ErrorCode.COMMAND, store.statement.location().span(), "an earlier STORE writes to this path too", "give each STORE a folder of its own");
            }
        }
        if (stores.isEmpty()) {
            return;
        }
        try (Batch batch = batch(stores.stream().map(Store::relation).toList())) {
            stores.forEach(store -> run(batch, store));
            report.read(batch.inputs());
        }
    }

    private void run(Batch batch, Store store) {
        try {
            long records = batch.store(store.relation, store.storer, store.statement.span());
            report.stored(store.statement.location().path(), records);
        } catch (ScriptError error) {
            if (isOn(STOP_ON_FAILURE, false)) {
                throw error;
            }
            spark.quietly(() -> report.failed(store.statement.location().path(), error));
        }
    }

    void dump(Relation relation, PrintStream out, Span statement) {
        if (checksOnly) {
            return;
        }
        runPending();
        try (Batch batch = batch(List.of(relation))) {
            batch.dump(relation, chunk -> {
 spark.quietly(() -> out.writeBytes(chunk));
 // Nobody reads on after a broken pipe, as from `head`.
 return !out.checkError();
}, statement);
            report.read(batch.inputs());
        }
    }

    private Batch batch(List<Relation> outputs) {
        return new Batch(spark::session, settings, isOn(REWRITE, true) ? Rewriter.standardRules() : List.of(), outputs);
    }

    private boolean isOn(String property, boolean fallback) {
        return settings.get(property).map(Boolean::parseBoolean).orElse(fallback);
    }
}
