package io.pigonspark.spark.bridge;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.pig.LoadFunc;
import org.jspecify.annotations.Nullable;

/** A class of the user's can mean anything by its location: files, a table, or nothing. */
final class Places {
    private Places() {}

    static boolean isOnFileSystem(@Nullable String location, Configuration hadoop) {
        try {
            return location != null
                    && new Path(LoadFunc.getPathStrings(location)[0]).getFileSystem(hadoop) != null
                    && new Path(location).toUri().getPath().startsWith("/");
        } catch (IOException | IllegalArgumentException e) {
            return false;
        }
    }

    /** A path that overlaps another just where a LOAD of the one must wait for a STORE into the other. */
    static Path of(String location) {
        return new Path(
                null,
                null,
                "/"
                        + location.replaceFirst("^(hbase|accumulo)://", "")
                                .replaceFirst("^[\\w+.-]+:(//[^/]*)?(?=/)", "")
                                .replaceFirst("^/+", ""));
    }
}
