package io.pigonspark.spark.bridge;

import static java.util.Objects.requireNonNull;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Secrets;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.spark.findings.Finding;
import io.pigonspark.spark.kernel.CallSite;
import io.pigonspark.spark.session.Causes;
import io.pigonspark.spark.shipping.Claim;
import io.pigonspark.spark.value.DataError;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.counters.GenericCounter;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigMapReduce;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PigLogger;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PigProgressable;
import org.apache.pig.impl.util.UDFContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One use of a class of the user's. While it is entered, Pig's static fields and thread-locals answer for it. */
final class Guest implements PigLogger, PigProgressable {
    private static final ThreadLocal<@Nullable Guest> CURRENT = new ThreadLocal<>();

    static {
        Dispatch.install();
    }

    private final ClassTable classes;
    private final UDFContext context;
    private final @Nullable Configuration job;
    private final @Nullable CallSite site;
    private final Claim files;
    private final Map<List<String>, Counter> counters = new ConcurrentHashMap<>();

    /** The front end has no job, and counts nothing. */
    Guest(ClassTable classes, UDFContext context, @Nullable Configuration job, @Nullable CallSite site, Claim files) {
        this.classes = classes;
        this.context = context;
        this.job = job;
        this.site = site;
        this.files = files;
    }

    static Optional<Guest> current() {
        return Optional.ofNullable(CURRENT.get());
    }

    UDFContext context() {
        return context;
    }

    ClassLoader loader() {
        return classes.loader();
    }

    Configuration job() {
        return requireNonNull(job);
    }

    /** The same guest, once its job has been configured. */
    Guest in(Configuration configured) {
        return new Guest(classes, context, configured, site, files);
    }

    /** Another use in the same task, with the same context, job and files. */
    Guest beside(ClassTable own, CallSite at) {
        return new Guest(own, context, job, at, files);
    }

    /** Gives the class loader to {@link #leave} with. Spark must not find the user's copies of its libraries. */
    ClassLoader enter() {
        files.enter();
        return install();
    }

    void leave(ClassLoader before) {
        swapLoader(before);
        files.leave();
    }

    private ClassLoader install() {
        if (CURRENT.get() != this) {
            CURRENT.set(this);
            classes.install();
            context.addJobConf(job);
            UDFContext.setUdfContext(context);
            Dispatch.showJob(job);
        }
        return swapLoader(classes.loader());
    }

    static ClassLoader swapLoader(ClassLoader loader) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        return before;
    }

    /** Lets go of all that a finished task's thread holds. */
    static void clearThread() {
        CURRENT.remove();
        ClassTable.uninstall();
        UDFContext.setUdfContext(Snapshot.emptyContext());
        PigMapReduce.sJobConfInternal.remove();
    }

    /** Takes no turn with the files, so a thread can do this for another that has entered. */
    <T> T call(Callable<T> work) throws Exception {
        ClassLoader before = install();
        try {
            return work.call();
        } finally {
            swapLoader(before);
        }
    }

    /** On the driver, where a failure is an error at the spec. */
    <T> T ask(FunctionSpec spec, ErrorCode code, String failure, Callable<T> question) {
        try {
            return call(question);
        } catch (Exception | LinkageError | AssertionError | StackOverflowError e) {
            throw Causes.find(e, ScriptError.class).orElseGet(() -> {
                LoggerFactory.getLogger(Guest.class).error(failure, e);
                Failure explained = Failure.of(spec.name(), e, loader());
                return new ScriptError(
                        Causes.find(e, UserClass.NoConstructor.class).isPresent() ? ErrorCode.CONSTRUCTOR : code,
                        spec.span(),
                        failure + ": " + explained.message(),
                        explained.hint());
            });
        }
    }

    /** In a task, where a failure is an error at the statement. */
    <T> T run(UserClass user, Supplier<String> failure, Callable<T> work) {
        ClassLoader before = enter();
        try {
            return work.call();
        } catch (Exception | LinkageError | AssertionError | StackOverflowError e) {
            throw failed(user, failure.get(), e);
        } finally {
            leave(before);
        }
    }

    DataError failed(UserClass user, String failure, Throwable cause) {
        // An executor's log has no filter of ours.
        LoggerFactory.getLogger(Guest.class)
                .error("{}", Secrets.masked(failure + "\n" + ExceptionUtils.getStackTrace(cause)));
        Failure explained = Failure.of(user.name(), cause, loader());
        return new DataError(failure + ": " + explained.message(), explained.hint())
                .at(site == null ? DataError.NO_SITE : site.number());
    }

    Counter counter(String group, String name) {
        return counters.computeIfAbsent(List.of(group, name), unseen -> new GenericCounter(name, name));
    }

    /** At the end of its task. */
    void depart() {
        files.withdraw();
        counters.forEach((key, counter) -> note(Finding.Event.COUNTER, key.get(0), key.get(1), counter.getValue(), ""));
    }

    void note(Finding.Event event, String field, String detail, long count, String sample) {
        if (site != null) {
            site.findings().add(new Finding(site.place().with(event, field, detail), count, 0, sample, ""));
        }
    }

    @Override
    @SuppressWarnings("rawtypes") // Pig's own signature.
    public void warn(Object source, String message, Enum kind) {
        note(
                Finding.Event.WARNING,
                source.getClass().getName(),
                String.valueOf(kind),
                1,
                Objects.toString(message, ""));
    }

    /** Spark's executors send their own signs of life. */
    @Override
    public void progress() {}

    @Override
    public void progress(String message) {}
}
