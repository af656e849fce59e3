package io.pigonspark.spark.shipping;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkEnv;
import org.apache.spark.SparkFiles;

/**
 * The user's jars and files, as executors find them.
 *
 * @param run tells the class loaders of one script from those of another
 * @param driverFolder where a relative path on the local file system starts
 * @param interpreters jars that hold no state of the user's, so that all tasks of a JVM share their classes
 * @param linked the files to be found in the working folder, by their names there
 * @param resources the files of scripting UDFs, by their names on the class path
 * @param cached the addresses of files on Hadoop's file systems, each with its link's name after {@code #}
 */
public record Shipment(
        String run,
        String driverFolder,
        List<Parcel> jars,
        List<Parcel> interpreters,
        Map<String, Parcel> linked,
        Map<String, Parcel> resources,
        List<String> cached)
        implements Serializable {
    /** A file of the driver's, and the name under which Spark hands it to executors. */
    public record Parcel(String onDriver, String name) implements Serializable {
        Path here() {
            return Path.of(isDriver() ? onDriver : SparkFiles.get(name));
        }
    }

    public static boolean isDriver() {
        return SparkEnv.get() == null || SparkEnv.get().executorId().equals("driver");
    }
}
