package io.pigonspark.spark.bridge;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.spark.session.Settings;
import io.pigonspark.spark.shipping.Claim;
import io.pigonspark.spark.shipping.Shipment;
import io.pigonspark.spark.shipping.UserCode;
import io.pigonspark.spark.shipping.WorkingFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.security.Credentials;
import org.apache.pig.EvalFunc;
import org.apache.pig.impl.util.UDFContext;
import org.jspecify.annotations.Nullable;

/** Where the user's classes are asked about schemas and files while a script is planned. Pig calls this the front end. */
final class Frontend {
    private final Settings settings;
    private final Supplier<List<String>> imports;
    private final UDFContext context = Snapshot.emptyContext();
    private final Set<UserClass> jythonFunctions = new LinkedHashSet<>();
    private final Credentials credentials = new Credentials();
    private int signatures;
    private @Nullable Snapshot snapshot;

    Frontend(Settings settings, Supplier<List<String>> imports) {
        this.settings = settings;
        this.imports = imports;
    }

    Settings settings() {
        return settings;
    }

    /** What Pig would have gathered from its files, the command line and SET. */
    Properties properties() {
        Properties properties = new Properties();
        properties.putAll(System.getProperties());
        properties.putAll(settings.all());
        return properties;
    }

    /** Tells one use of a class from the others in {@link UDFContext}. */
    synchronized String newSignature() {
        return "scope-" + signatures++;
    }

    synchronized void noteUse(UserClass function) {
        if (JythonFunctions.isOne(function)) {
            snapshot = jythonFunctions.add(function) ? null : snapshot;
        }
    }

    /** Runs the code of a class. If that fails, the error points at the spec and begins with {@code failure}. */
    synchronized <T> T ask(FunctionSpec spec, ErrorCode code, String failure, Callable<T> question) {
        snapshot = null;
        context.setClientSystemProps(properties());
        return new Guest(new ClassTable(settings.userCode().loader(), imports.get()), context, null, null, Claim.NONE)
                .ask(spec, code, failure, question);
    }

    /** All that the classes have left for their tasks so far. */
    synchronized Snapshot snapshot() {
        Shipment shipment = settings.userCode().shipment();
        if (snapshot == null || !snapshot.shipment().equals(shipment)) {
            snapshot = Snapshot.of(shipment, imports.get(), context, credentials, List.copyOf(jythonFunctions));
        }
        return snapshot;
    }

    /** The same, from inside a question, whose answer may add more. */
    synchronized Snapshot currentSnapshot() {
        return Snapshot.of(settings.userCode().shipment(), imports.get(), context, credentials, List.of());
    }

    /** A front end for one LOAD or STORE alone, which other threads and later batches do not disturb. */
    Guest apart() {
        Snapshot now = snapshot();
        ClassTable classes = new ClassTable(settings.userCode().loader(), now.imports());
        return new Guest(classes, now.restore(classes), null, null, Claim.NONE);
    }

    synchronized Snapshot snapshot(Guest apart) {
        return Snapshot.of(settings.userCode().shipment(), imports.get(), apart.context(), credentials, List.of());
    }

    /** A job over a configuration of its own. */
    Job newJob() throws IOException {
        JobConf configuration = new JobConf(settings.hadoop());
        configuration.setClassLoader(settings.userCode().loader());
        return Job.getInstance(configuration);
    }

    /** Few functions have any, and a job takes long to make. */
    void askForCredentials(EvalFunc<?> function) throws IOException {
        if (overridesAddCredentials(function)) {
            Job job = newJob();
            function.addCredentials(job.getCredentials(), job.getConfiguration());
            keep(job.getCredentials());
        }
    }

    /** Sends tasks the tokens and keys that a class has put into its job. */
    synchronized void keep(Credentials more) {
        credentials.addAll(more);
        snapshot = null;
    }

    /** Sends tasks the files that a class asks for. */
    List<WorkingFile> provide(@Nullable List<String> cached, @Nullable List<String> shipped) throws IOException {
        UserCode code = settings.userCode();
        List<WorkingFile> files = new ArrayList<>();
        for (String address : Objects.requireNonNullElse(cached, List.<String>of())) {
            String[] parts = address.split("#", 2);
            files.add(code.cache(
                    new Path(settings.workingDirectory(), parts[0]) + (parts.length == 2 ? "#" + parts[1] : "")));
        }
        for (String file : Objects.requireNonNullElse(shipped, List.<String>of())) {
            // A class names the jars that it was loaded from, which every task has already.
            if (file != null
                    && !(file.endsWith(".jar")
                            && (code.hasJar(file)
                                    || System.getProperty("java.class.path").contains(file)))) {
                files.addAll(code.ship(java.nio.file.Path.of(file)));
            }
        }
        return List.copyOf(files);
    }

    private static boolean overridesAddCredentials(EvalFunc<?> function) {
        try {
            return function.getClass()
                            .getMethod("addCredentials", Credentials.class, Configuration.class)
                            .getDeclaringClass()
                    != EvalFunc.class;
        } catch (NoSuchMethodException | NoClassDefFoundError e) {
            // Some method's signature names a class that is missing, which Pig lets pass too.
            return true;
        }
    }
}
