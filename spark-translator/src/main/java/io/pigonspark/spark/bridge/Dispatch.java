package io.pigonspark.spark.bridge;

import io.pigonspark.spark.findings.Finding;
import java.io.IOException;
import java.net.URL;
import java.util.Enumeration;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.pig.backend.hadoop.executionengine.TaskContext;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigHadoopLogger;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigMapReduce;
import org.apache.pig.impl.PigContext;
import org.apache.pig.tools.pigstats.PigStatusReporter;
import org.apache.pig.tools.pigstats.PigWarnCounter;
import org.jspecify.annotations.Nullable;

/** Has Pig's singletons, which serve one task in a JVM, serve the {@link Guest} of the calling thread. */
final class Dispatch {
    private Dispatch() {}

    static void install() {
        PigStatusReporter.getInstance().setContext(new Counters());
        PigHadoopLogger.getInstance().setAggregate(true);
        PigHadoopLogger.getInstance().setReporter(new Warnings());
        PigContext.setClassLoader(new Classes());
    }

    @SuppressWarnings("deprecation") // Old functions read these fields.
    static void showJob(@Nullable Configuration job) {
        PigMapReduce.sJobConfInternal.set(job);
        if (job != null) {
            PigMapReduce.sJobConf = job;
        }
    }

    private static final class Counters extends TaskContext<Optional<Guest>> {
        @Override
        public Optional<Guest> get() {
            return Guest.current();
        }

        @Override
        public @Nullable Counter getCounter(Enum<?> name) {
            return getCounter(name.getDeclaringClass().getName(), name.name());
        }

        @Override
        public @Nullable Counter getCounter(String group, String name) {
            return get().map(guest -> guest.counter(group, name)).orElse(null);
        }

        @Override
        public boolean incrCounter(Enum<?> name, long amount) {
            return incrCounter(name.getDeclaringClass().getName(), name.name(), amount);
        }

        @Override
        public boolean incrCounter(String group, String name, long amount) {
            Counter counter = getCounter(group, name);
            if (counter != null) {
                counter.increment(amount);
            }
            return counter != null;
        }
    }

    /** Loaders and storers warn through here, once by their class and once more by the kind alone. */
    private static final class Warnings implements PigWarnCounter {
        @Override
        public boolean incrWarnCounter(String className, String kind, Object amount) {
            Guest.current().ifPresent(guest -> guest.note(Finding.Event.WARNING, className, kind, (Long) amount, ""));
            return true;
        }

        @Override
        public boolean incrWarnCounter(Enum<?> kind, Object amount) {
            return true;
        }
    }

    private static final class Classes extends ClassLoader {
        private static ClassLoader current() {
            return Guest.current().map(Guest::loader).orElse(Dispatch.class.getClassLoader());
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            return current().loadClass(name);
        }

        @Override
        public @Nullable URL getResource(String name) {
            return current().getResource(name);
        }

        @Override
        public Enumeration<URL> getResources(String name) throws IOException {
            return current().getResources(name);
        }
    }
}
