package io.pigonspark.spark.session;

import java.io.PrintStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.util.DependencyUtils;

/** Spark's own resolver, which follows spark.jars.repositories and spark.jars.ivySettings. It is no public API. */
public final class IvyThroughSpark {
    private IvyThroughSpark() {}

    public static List<Path> resolve(String coordinates, boolean transitive, List<String> excluded) {
        URI address = URI.create("ivy://" + coordinates + "?transitive=" + transitive
                + (excluded.isEmpty() ? "" : "&exclude=" + String.join(",", excluded)));
        // Ivy announces its settings on standard output, which carries results alone.
        PrintStream results = System.out;
        System.setOut(System.err);
        try {
            // The result is a Seq, whose type differs between Scala 2.12 and 2.13.
            Object jars = DependencyUtils.class
                    .getMethod("resolveMavenDependencies", URI.class)
                    .invoke(null, address);
            String lines =
                    (String) jars.getClass().getMethod("mkString", String.class).invoke(jars, "\n");
            return lines.lines().map(Path::of).toList();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        } finally {
            System.setOut(results);
        }
    }
}
