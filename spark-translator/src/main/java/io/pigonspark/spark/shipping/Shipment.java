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
 * @param files all that code has asked for, and of two with one name the later
 * @param resources the files of scripting UDFs, by their names on the class path
 *
 */
public record Shipment(
        String run,
        String driverFolder,
        List<Parcel> jars,
        List<Parcel> interpreters,
        List<WorkingFile> files,
        Map<String, Parcel> resources)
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
