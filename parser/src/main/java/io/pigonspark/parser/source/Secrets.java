package io.pigonspark.parser.source;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Hides the passwords in text that is about to be shown or logged. */
public final class Secrets {
    private static final String WORD =
            "(?:password|passwd|pwd|(?<![a-z])pass(?![a-z])|secret|token|credential|(?:access|api|private|account)[._-]?key)";
    private static final String KEY = "[\\w.-]{0,80}" + WORD + "[\\w.-]{0,80}";

    private static final String QUOTED = "(?:[^'\\\\\\n]++|\\\\.)++";

    /** For Spark, which hides a whole setting if this is found in its name or its value. */
    public static final String TELLTALE =
            "(?i)" + WORD + "|://[^/:@\\s]+:[^/\\s]+@|jdbc:oracle:\\w+:[^/@\\s]+/|DBStorage";

    /** A name that says what its value is, where TOKEN_FILE does not. PWD is the shell's working folder. */
    private static final Pattern NAME = Pattern.compile("(?i)(?!pwd$).*(?:" + WORD + "s?|secret[._-]?key)(?<!tokens)");

    /** Shorter values turn up in other text. */
    private static final int SHORTEST = 4;

    private static final Set<String> KNOWN = ConcurrentHashMap.newKeySet();

    /** Each form has one group, which is the secret. */
    private static final Pattern SECRET = Pattern.compile(
            String.join(
                    "|",
                    // A whole option, and a property or a parameter.
                    "'\\s?" + KEY + "\\s?=(" + QUOTED + ")",
                    "\\b(?:set|declare|default)\\s+'?" + KEY + "'?(?:\\s*=\\s*|\\s+)'(" + QUOTED + ")",
                    "\\b(?:set|declare|default)[ \t]+'?" + KEY + "'?(?:[ \t]*=[ \t]*+|[ \t]++)([^'\\s;]+)",
                    "(?:\\s-(?:param|p)\\s+|\\s-D\\s*)" + KEY + "=([^\\s;]+)",
                    // In an address: a parameter, user:password@, and Oracle's user/password@.
                    "[?&;]" + KEY + "=([^'&;\\s]+)",
                    "://[^/:@'\\s]+:([^/'\\s]+)@",
                    "jdbc:oracle:\\w+:[^/@'\\s]+/([^'\\s]+)@",
                    // The fourth of five or six arguments.
                    "DBStorage\\s*\\((?:\\s*'(?:" + QUOTED + ")?'\\s*,){3}\\s*'(" + QUOTED + ")"),
            Pattern.CASE_INSENSITIVE);

    private Secrets() {}

    /** Has the value of a parameter or a property hidden wherever it turns up, if its name says that it is secret. */
    public static void note(String name, String value) {
        if (value.length() >= SHORTEST && NAME.matcher(name).matches()) {
            KNOWN.add(value);
        }
    }

    /** For {@code NAME=VALUE} lines, which may be malformed. */
    public static void noteAssignments(String lines) {
        lines.lines()
                .map(line -> line.split("=", 2))
                .filter(sides -> sides.length == 2)
                .forEach(sides -> note(sides[0].strip(), sides[1].strip()));
    }

    /** The text keeps its length, so that a position in it still holds. */
    public static String masked(String text) {
        StringBuilder masked = new StringBuilder(text);
        SECRET.matcher(text)
                .results()
                .forEach(secret -> IntStream.rangeClosed(1, secret.groupCount())
                        .flatMap(group -> IntStream.range(secret.start(group), secret.end(group)))
                        .forEach(position -> masked.setCharAt(position, '*')));
        for (String secret : KNOWN) {
            for (int start = text.indexOf(secret); start >= 0; start = text.indexOf(secret, start + 1)) {
                masked.replace(start, start + secret.length(), "*".repeat(secret.length()));
            }
        }
        return masked.toString();
    }
}
