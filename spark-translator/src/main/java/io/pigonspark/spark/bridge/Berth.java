package io.pigonspark.spark.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pigonspark.spark.kernel.CallSite;
import io.pigonspark.spark.session.Causes;
import io.pigonspark.spark.shipping.DistributedCache;
import io.pigonspark.spark.shipping.GuestLoader;
import io.pigonspark.spark.shipping.GuestLoaders;
import io.pigonspark.spark.shipping.TaskIds;
import io.pigonspark.spark.shipping.WorkingFile;
import io.pigonspark.spark.value.DataError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.pig.ExecType;
import org.apache.pig.impl.PigContext;
import org.apache.pig.impl.util.UDFContext;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;

/** What the user's classes share in one task, as they would in one of Pig's: a class loader, files and a time zone. */
final class Berth {
    private static final ThreadLocal<@Nullable Berth> OF_THREAD = new ThreadLocal<>();

    private final GuestLoader loader;
    private final List<Guest> guests = new ArrayList<>();
    private final IdentityHashMap<Snapshot, Guest> ofFunctions = new IdentityHashMap<>();
    private final JythonFunctions jython = new JythonFunctions();
    private final List<Runnable> releases = new ArrayList<>();

    private Berth(GuestLoader loader) {
        this.loader = loader;
    }

    /** Outside a task, as for the count of a LIMIT, each call has a berth of its own. */
    static Berth of(Snapshot snapshot) {
        TaskContext task = TaskContext.get();
        Berth known = OF_THREAD.get();
        if (known != null) {
            known.loader.extend(snapshot.shipment());
            return known;
        }
        Berth berth = new Berth(GuestLoaders.borrow(snapshot.shipment()));
        if (task != null) {
            OF_THREAD.set(berth);
            // Listeners run in reverse order, so this one comes after the guests' own.
            task.addTaskCompletionListener(completed -> {
                berth.leave(snapshot.shipment().run());
            });
        }
        return berth;
    }

    /** A function's guest. The functions of a task see one configuration and one context. */
    Guest function(Snapshot snapshot, List<WorkingFile> files, CallSite site) {
        Configuration hadoop = site.hadoop().value().value();
        Guest first = ofFunctions.computeIfAbsent(snapshot, unseen -> apart(snapshot, List.of(), hadoop, site));
        ClassTable classes = new ClassTable(loader, snapshot.imports());
        // The configuration says where a function's files are, so one that has files needs its own.
        return welcome(
                files.isEmpty()
                        ? first.beside(classes, site)
                        : guest(snapshot, files, hadoop, site, classes, first.context()));
    }

    /** A guest with a context and a copy of the configuration to itself. */
    Guest apart(Snapshot snapshot, List<WorkingFile> files, Configuration configuration, @Nullable CallSite site) {
        ClassTable classes = new ClassTable(loader, snapshot.imports());
        return welcome(guest(snapshot, files, configuration, site, classes, snapshot.restore(classes)));
    }

    private Guest guest(
            Snapshot snapshot,
            List<WorkingFile> files,
            Configuration configuration,
            @Nullable CallSite site,
            ClassTable classes,
            UDFContext context) {
        JobConf job = new JobConf(configuration);
        job.setClassLoader(loader);
        snapshot.writeTo(job);
        if (site != null) {
            describe(job, snapshot.shipment().run(), site.startedAt());
        }
        TaskContext task = TaskContext.get();
        if (task != null) {
            TaskIds.set(
                    job,
                    TaskIds.of(
                            task,
                            new JobID(Long.toString(site == null ? 0 : site.startedAt()), task.stageId()),
                            TaskType.MAP));
        }
        if (task != null && site != null && releases.isEmpty()) {
            releases.add(DefaultZone.use(site.zone()));
        }
        try {
            snapshot.giveCredentials(job);
            return new Guest(classes, context, job, site, DistributedCache.provide(snapshot.shipment(), files, job));
        } catch (IOException e) {
            throw new DataError("cannot provide the cached and shipped files: " + Causes.describe(e), null)
                    .at(site == null ? DataError.NO_SITE : site.number());
        }
    }

    /** What Pig tells every job of itself. Of its engines it is MapReduce that we imitate. */
    private static void describe(JobConf job, String run, long startedAt) {
        job.set("exectype", ExecType.MAPREDUCE.name());
        job.set("pig.script.id", UUID.nameUUIDFromBytes(run.getBytes(UTF_8)).toString());
        job.setLong("pig.script.submitted.timestamp", startedAt);
        job.setLong("pig.job.submitted.timestamp", startedAt);
        job.setIfUnset(MRJobConfig.JOB_NAME, PigContext.JOB_NAME_PREFIX + ":" + job.get("job.name", "DefaultJobName"));
        job.setIfUnset(MRJobConfig.USER_NAME, System.getProperty("user.name"));
    }

    private Guest welcome(Guest guest) {
        guests.add(guest);
        return guest;
    }

    JythonFunctions jython() {
        return jython;
    }

    private void leave(String run) {
        OF_THREAD.remove();
        guests.forEach(Guest::depart);
        releases.forEach(Runnable::run);
        Guest.clearThread();
        GuestLoaders.giveBack(run, loader);
    }
}
