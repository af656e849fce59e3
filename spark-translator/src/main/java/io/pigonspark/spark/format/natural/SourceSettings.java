package io.pigonspark.spark.format.natural;

import io.pigonspark.spark.session.Session;
import java.util.regex.Pattern;
import org.apache.spark.sql.SparkSession;

/** Shows a script's properties to Spark's data sources, which look for them in the session. */
public final class SourceSettings {
    private static final String HADOOP_PREFIX = "spark.hadoop.";

    private static final Pattern OF_PLUGINS =
            Pattern.compile("spark\\.(sql\\.catalog|sql\\.iceberg|databricks|delta|datasource|wap)\\..*");

    private SourceSettings() {}

    /**
     * A session copies only the settings that Spark itself declares. This adds Hadoop's and Hive's, the catalogs, and
     * those of other data sources.
     */
    public static SparkSession applyTo(Session session) {
        SparkSession spark = session.spark();
        session.settings().all().forEach((key, value) -> {
            if (!key.startsWith("spark.") || key.startsWith(HADOOP_PREFIX)) {
                spark.conf().set(key.replace(HADOOP_PREFIX, ""), value);
            } else if (OF_PLUGINS.matcher(key).matches()) {
                spark.conf().set(key, value);
            }
        });
        return spark;
    }

    /** Whether a key of Spark's takes effect through {@link #applyTo}, at any time. */
    public static boolean reachesSources(String key) {
        return key.startsWith(HADOOP_PREFIX) || OF_PLUGINS.matcher(key).matches();
    }
}
