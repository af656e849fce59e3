package io.pigonspark.spark.session;

import static java.util.Objects.requireNonNull;

import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** How the loaders and storers whose schemas only Spark knows reach it while a script is planned. */
public final class SparkAccess {
    private @Nullable Provider provider;

    /** Either method may start Spark. The batches that follow run on the session that was given last. */
    public interface Provider {
        SparkSession session();

        /** A session whose catalog is the Hive metastore, where there is a choice. */
        SparkSession withMetastore();

        /** Whether it is too late for the settings that Spark reads as it starts. */
        boolean hasStarted();
    }

    public void offer(Provider offered) {
        provider = offered;
    }

    public Provider provider() {
        return requireNonNull(provider, "this run has no Spark");
    }
}
