package io.pigonspark.parser.source;

import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Hides the passwords in text that is about to be shown or logged. */
public final class Secrets {
    private static final String KEY =
            "[\\w.-]{0,80}(?:password|passwd|pwd|secret|token|credential|(?:access|api|private|account)[._-]?key)[\\w.-]{0,80}";

    private static final String QUOTED = "(?:[^'\\\\\\n]++|\\\\.)++";

    /** For a log, which quotes no script. Groups 1 and 2 are what comes before a password in an address. */
    public static final String IN_ADDRESS = "(?i)([?&;]" + KEY + "=)[^'&;\\s]+|(://[^/:@'\\s]+:)[^/'\\s]+(?=@)";

    /** Each form has one group, which is the secret. */
    private static final Pattern SECRET = Pattern.compile(
            String.join(
                    "|",
                    // A whole option, and a property or a parameter.
                    "'\\s?" + KEY + "\\s?=(" + QUOTED + ")",
                    "\\b(?:set|declare|default)\\s+'?" + KEY + "'?\\s+'(" + QUOTED + ")",
                    "\\b(?:set|declare|default)[ \t]+'?" + KEY + "'?[ \t]+([^'\\s;]+)",
                    "(?:\\s-(?:param|p)\\s+|\\s-D\\s*)" + KEY + "=([^\\s;]+)",
                    // In an address: a parameter, user:password@, and Oracle's user/password@.
                    "[?&;]" + KEY + "=([^'&;\\s]+)",
                    "://[^/:@'\\s]+:([^/'\\s]+)@",
                    "jdbc:oracle:\\w+:[^/@'\\s]+/([^'\\s]+)@",
                    // The fourth of five or six arguments.
                    "DBStorage\\s*\\((?:\\s*'(?:" + QUOTED + ")?'\\s*,){3}\\s*'(" + QUOTED + ")"),
            Pattern.CASE_INSENSITIVE);

    private Secrets() {}

    /** The text keeps its length, so that a position in it still holds. */
    public static String masked(String text) {
        StringBuilder masked = new StringBuilder(text);
        SECRET.matcher(text)
                .results()
                .forEach(secret -> IntStream.rangeClosed(1, secret.groupCount())
                        .flatMap(group -> IntStream.range(secret.start(group), secret.end(group)))
                        .forEach(position -> masked.setCharAt(position, '*')));
        return masked.toString();
    }
}
