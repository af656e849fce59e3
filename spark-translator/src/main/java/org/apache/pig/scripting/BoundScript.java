package org.apache.pig.scripting;

import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.spark.bridge.DriverScript;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.pig.tools.pigstats.PigStats;
import org.jspecify.annotations.Nullable;

/** A script with the parameters of each of its runs. It takes the place of Pig's class of this name. */
public class BoundScript {
    private final SourceFile script;
    private final List<List<String>> parameters;

    BoundScript(SourceFile script, List<List<String>> parameters) {
        this.script = script;
        this.parameters = parameters;
    }

    public @Nullable PigStats runSingle() throws IOException {
        return runSingle(new Properties());
    }

    public @Nullable PigStats runSingle(String propertyFile) throws IOException {
        return runSingle(read(propertyFile));
    }

    public @Nullable PigStats runSingle(@Nullable Properties properties) throws IOException {
        if (parameters.size() > 1) {
            throw new IOException("the script is bound " + parameters.size() + " times; call run()");
        }
        return run(properties).stream().findFirst().orElse(null);
    }

    public List<PigStats> run() throws IOException {
        return run(new Properties());
    }

    public List<PigStats> run(String propertyFile) throws IOException {
        return run(read(propertyFile));
    }

    /** The runs follow each other, for each has all of Spark's cores. */
    public List<PigStats> run(@Nullable Properties properties) throws IOException {
        DriverScript driver = DriverScript.current();
        if (properties != null) {
            properties.forEach((key, value) -> driver.set(key.toString(), value.toString()));
        }
        List<PigStats> stats = new ArrayList<>();
        for (List<String> ofOneRun : parameters) {
            stats.add(driver.run(script, ofOneRun));
        }
        return stats;
    }

    public void describe(String alias) throws IOException {
        inspect("describe " + alias);
    }

    public void explain() throws IOException {
        inspect("explain");
    }

    public void illustrate() throws IOException {
        inspect("illustrate");
    }

    private void inspect(String command) throws IOException {
        if (!parameters.isEmpty()) {
            DriverScript.current().inspect(script, parameters.get(0), command);
        }
    }

    private static Properties read(String file) throws IOException {
        try (InputStream in = Files.newInputStream(Path.of(file))) {
            Properties properties = new Properties();
            properties.load(in);
            return properties;
        }
    }
}
