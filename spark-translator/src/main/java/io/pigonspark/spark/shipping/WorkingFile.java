package io.pigonspark.spark.shipping;

import java.io.Serializable;
import org.apache.hadoop.fs.Path;

/** A file that code finds under a name in its task's working folder. */
public sealed interface WorkingFile extends Serializable {
    String name();

    /** One of the driver's. */
    record Shipped(String name, Shipment.Parcel parcel) implements WorkingFile {}

    /** One on any of Hadoop's file systems, as {@code path} or {@code path#name}. */
    record Cached(String address, boolean isArchive) implements WorkingFile {
        @Override
        public String name() {
            return address.replaceFirst(address.contains("#") ? "[^#]*#" : ".*/", "");
        }

        Path path() {
            return new Path(address.split("#", 2)[0]);
        }
    }
}
