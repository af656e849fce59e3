package io.pigonspark.spark.regex;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Pig's {@code \b} knows the letters of all alphabets, as Java's did before version 19. A later one's knows ASCII alone. */
final class WordBoundaries {
    private static final Pattern ESCAPE =
            Pattern.compile("\\\\Q.*?(?:\\\\E|$)|\\\\(?:([bB])(?!\\{g)|.)", Pattern.DOTALL);
    private static final Pattern UNICODE_FLAG = Pattern.compile("\\(\\?[a-z]*U");

    /** Java looks behind by whole code points only if the pattern holds one beyond 16 bits. */
    private static final String LETTER = "[\\p{L}\\p{Nd}" + Character.toString(0x10400) + "]";

    /** An accent belongs to a word if it stands on a letter. */
    private static final String ACCENTED = LETTER + "\\p{Mn}{0,8}";

    private static final String AFTER_WORD = "(?<=_|" + ACCENTED + ")";
    private static final String BEFORE_WORD = "(?=_|" + LETTER + "|(?<=" + ACCENTED + ")\\p{Mn})";
    private static final String BOUNDARY =
            "(?-i:" + AFTER_WORD + "(?!" + BEFORE_WORD + ")|(?!" + AFTER_WORD + ")" + BEFORE_WORD + ")";

    private WordBoundaries() {}

    /** The pattern with each {@code \b} and {@code \B} spelt out. */
    static String speltOut(String pattern) {
        if (UNICODE_FLAG.matcher(pattern).find()) {
            return pattern;
        }
        return ESCAPE.matcher(pattern)
                .replaceAll(escape -> Matcher.quoteReplacement(
                        escape.group(1) == null
                                ? escape.group()
                                : escape.group(1).equals("b") ? BOUNDARY : "(?!" + BOUNDARY + ")"));
    }
}
