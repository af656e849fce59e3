package io.pigonspark.spark.bridge;

/** A class or a value of the user's that is not what Pig's interfaces ask for. Its message tells all. */
class Misfit extends RuntimeException {
    Misfit(String message) {
        super(message, null, false, false);
    }
}
