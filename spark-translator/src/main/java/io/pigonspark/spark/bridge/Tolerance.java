package io.pigonspark.spark.bridge;

import org.apache.hadoop.conf.Configuration;
import org.apache.pig.ErrorHandler;
import org.apache.pig.ErrorHandling;
import org.apache.pig.PigConfiguration;
import org.jspecify.annotations.Nullable;

/** The ErrorHandler of a loader or storer, which under pig.error-handling.enabled decides how many records may fail. */
final class Tolerance {
    private final @Nullable ErrorHandler handler;
    private final String signature;

    Tolerance(Object function, String signature, Configuration job) {
        this.handler = function instanceof ErrorHandling handling
                        && job.getBoolean(PigConfiguration.PIG_ERROR_HANDLING_ENABLED, false)
                ? handling.getErrorHandler()
                : null;
        this.signature = signature;
    }

    void succeeded() {
        if (handler != null) {
            handler.onSuccess(signature);
        }
    }

    /** A handler that has had enough throws. */
    boolean bears(Exception failure) {
        if (handler != null) {
            handler.onError(signature, failure);
        }
        return handler != null;
    }
}
