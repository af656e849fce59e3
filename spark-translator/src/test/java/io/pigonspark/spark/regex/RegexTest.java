package io.pigonspark.spark.regex;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.Test;

class RegexTest {
    private static final String[] PARTS = {
        "a", "b", "a", ",", " ", ".", "\\d", "\\S", "\\w", "\\s", "\\.", "[ab]", "[^a]", "[a-c1]", "[^\\]]", "]", "}",
        "*", "+", "?", "*?", "+?", "{2}", "{1,2}", "{0,}", "(", ")", "(", ")", "(?:", "(a*)", "(\\w+)", "(.*?)", "^",
        "$", "|", "\\b", "(?i)", "[a&&b]", "[]a]", "\\1", "é"
    };

    private static String drawn(SplittableRandom random, int most, String... parts) {
        return random.ints(random.nextInt(most), 0, parts.length)
                .mapToObj(i -> parts[i])
                .collect(Collectors.joining());
    }

    private static List<String> groups(Regex regex) {
        return IntStream.rangeClosed(0, regex.groupCount())
                .mapToObj(i -> Objects.toString(regex.group(i), null))
                .toList();
    }

    private static List<String> groups(Matcher matcher) {
        return IntStream.rangeClosed(0, matcher.groupCount())
                .mapToObj(matcher::group)
                .toList();
    }

    @Test
    void answersAsJavaDoes() {
        SplittableRandom random = new SplittableRandom(1);
        int plain = 0;
        for (int i = 0; i < 20_000; i++) {
            String source = drawn(random, 7, PARTS);
            Pattern pattern;
            try {
                // Pig's word boundary takes é for a letter.
                pattern = Pattern.compile(source.replace("\\b", "(?U:\\b)"));
            } catch (PatternSyntaxException e) {
                continue;
            }
            plain += PlainPatternReader.read(source).isPresent() ? 1 : 0;
            Regex regex = new Regex(source, 0);
            for (int j = 0; j < 12; j++) {
                compare(
                        pattern,
                        regex,
                        drawn(random, 8, "a", "a", "a", "b", "b", "1", ",", " ", ".", "]", "\n", j == 0 ? "é" : "A"),
                        j % 4 - 1);
            }
        }
        assertTrue(plain > 3000, "only " + plain + " patterns were plain");
    }

    private static void compare(Pattern pattern, Regex regex, String text, int limit) {
        String what = pattern + " on '" + text + "'";
        UTF8String bytes = UTF8String.fromString(text);
        for (boolean whole : new boolean[] {true, true, false, false}) {
            Matcher java = pattern.matcher(text);
            assertEquals(
                    (whole ? java.matches() : java.find()) ? groups(java) : null,
                    regex.test(bytes, whole) ? groups(regex) : null,
                    what);
        }
        assertEquals(
                List.of(pattern.split(text, limit)),
                regex.split(bytes, limit).stream().map(UTF8String::toString).toList(),
                what);
        for (String replacement : List.of("-", "<$0>")) {
            assertEquals(
                    pattern.matcher(text).replaceAll(replacement),
                    regex.reset(bytes).find()
                            ? regex.replaceAll(UTF8String.fromString(replacement))
                                    .toString()
                            : text,
                    what);
        }
    }
}
