package io.pigonspark.spark.session;

import java.io.IOException;
import java.net.UnknownHostException;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds what went wrong among the exceptions that Spark and Hadoop wrap around it. */
public final class Causes {
    private Causes() {}

    public static <T extends Throwable> Optional<T> find(Throwable failure, Class<T> type) {
        return chain(failure).filter(type::isInstance).map(type::cast).findFirst();
    }

    /** The first line of the innermost cause. */
    public static String describe(Throwable failure) {
        Throwable root = chain(failure).reduce((outer, inner) -> inner).orElse(failure);
        String message =
                Objects.toString(root.getMessage(), "").lines().findFirst().orElse("");
        boolean speaksForItself = root instanceof IOException && !(root instanceof UnknownHostException);
        return speaksForItself && !message.isEmpty() ? message : root.getClass().getSimpleName() + ": " + message;
    }

    private static Stream<Throwable> chain(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause);
    }
}
