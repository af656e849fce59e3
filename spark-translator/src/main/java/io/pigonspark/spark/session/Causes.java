package io.pigonspark.spark.session;

import java.io.IOException;
import java.net.UnknownHostException;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what went wrong among the exceptions that Spark and Hadoop wrap around it. */
public final class Causes {
    private static final Pattern FAILED_CALL =
            Pattern.compile("Call From \\S+ to (\\S+) failed on [\\w ]+: [\\w.]+: ([\\w ]+)");

    private Causes() {}

    public static <T extends Throwable> Optional<T> find(Throwable failure, Class<T> type) {
        return chain(failure).filter(type::isInstance).map(type::cast).findFirst();
    }

    /** The first line of the innermost cause. */
    public static String describe(Throwable failure) {
        Optional<String> unreached =
                chain(failure).map(Causes::unreached).filter(Objects::nonNull).findFirst();
        if (unreached.isPresent()) {
            return unreached.get();
        }
        Throwable root = chain(failure).reduce((outer, inner) -> inner).orElse(failure);
        String message =
                Objects.toString(root.getMessage(), "").lines().findFirst().orElse("");
        if (root instanceof UnsupportedOperationException && message.startsWith("getSubject")) {
            return "a Hadoop that is too old for Java " + Runtime.version().feature()
                    + ": use Spark 4.2 or later, or set JAVA_HOME to Java 17";
        }
        boolean speaksForItself = root instanceof IOException;
        return speaksForItself && !message.isEmpty() ? message : root.getClass().getSimpleName() + ": " + message;
    }

    /** Hadoop has the address only in the text of an outer exception. */
    private static @Nullable String unreached(Throwable failure) {
        Matcher call = FAILED_CALL.matcher(Objects.toString(failure.getMessage(), ""));
        if (call.find()) {
            return "no server answers at " + call.group(1) + " (" + call.group(2) + ")";
        }
        return failure instanceof UnknownHostException
                        && Objects.toString(failure.getMessage(), "").matches("[\\w.-]+")
                ? "there is no host " + failure.getMessage()
                : null;
    }

    private static Stream<Throwable> chain(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause);
    }
}
