package io.pigonspark.spark.function;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.pigonspark.spark.value.Texts;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.spark.unsafe.types.UTF8String;
import org.joda.time.DateTimeZone;

/** A date pattern whose fields have fixed widths. It reads in place the text that fits exactly, and leaves the rest to Joda-Time. */
final class DateLayout {
    static final long UNFIT = Long.MIN_VALUE;

    private static final Pattern PART = Pattern.compile("yyyy|MMM?|dd|HH|mm|ss|SSS|Z$|'T'|[ ,./:_\\[\\]-]");
    /** The letters of the numbers, in the order of their size. */
    private static final String NUMBERS = "yMdHmsS";

    private static final int[] LIMITS = {9999, 12, 31, 23, 59, 59, 999};
    private static final String MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec";
    private static final int OFFSET_LENGTH = "+0000".length();

    /** The text's characters, with 0 for each that is part of a field. */
    private final byte[] literals;

    private final int[] starts = new int[NUMBERS.length()];
    private final int[] widths = new int[NUMBERS.length()];
    private final int[] numbers = new int[NUMBERS.length()];
    private final boolean hasOffset;

    private DateLayout(List<String> parts) {
        StringBuilder layout = new StringBuilder();
        for (String part : parts) {
            int field = NUMBERS.indexOf(part.charAt(0));
            if (field >= 0) {
                starts[field] = layout.length();
                widths[field] = part.length();
            }
            layout.append(
                    field >= 0
                            ? "\0".repeat(part.length())
                            : part.equals("Z") ? "\0".repeat(OFFSET_LENGTH) : part.replace("'", ""));
        }
        literals = layout.toString().getBytes(ISO_8859_1);
        hasOffset = parts.contains("Z");
    }

    static Optional<DateLayout> of(String pattern) {
        List<String> parts = PART.matcher(pattern)
                .results()
                .map(java.util.regex.MatchResult::group)
                .toList();
        List<Character> fields = parts.stream()
                .map(part -> part.charAt(0))
                .filter(letter -> NUMBERS.indexOf(letter) >= 0)
                .toList();
        boolean fits = String.join("", parts).equals(pattern)
                && !pattern.contains("''")
                && Set.copyOf(fields).size() == fields.size()
                && fields.containsAll(List.of('y', 'M', 'd'));
        return fits ? Optional.of(new DateLayout(parts)) : Optional.empty();
    }

    /** The milliseconds since 1970, or {@link #UNFIT}. */
    long read(UTF8String text, DateTimeZone zone) {
        if (text.numBytes() != literals.length) {
            return UNFIT;
        }
        for (int i = 0; i < literals.length; i++) {
            if (literals[i] != 0 && literals[i] != Texts.byteAt(text, i)) {
                return UNFIT;
            }
        }
        for (int field = 0; field < numbers.length; field++) {
            numbers[field] = field == 1 && widths[field] == 3
                    ? month(text, starts[field])
                    : digits(text, starts[field], widths[field]);
            if (numbers[field] < (field < 3 ? 1 : 0) || numbers[field] > LIMITS[field]) {
                return UNFIT;
            }
        }
        if (numbers[2] > YearMonth.of(numbers[0], numbers[1]).lengthOfMonth()) {
            return UNFIT;
        }
        long hours = LocalDate.of(numbers[0], numbers[1], numbers[2]).toEpochDay() * 24 + numbers[3];
        long local = ((hours * 60 + numbers[4]) * 60 + numbers[5]) * 1000 + numbers[6];
        return hasOffset ? byOwnOffset(local, text, literals.length - OFFSET_LENGTH) : inZone(local, zone);
    }

    private static long inZone(long local, DateTimeZone zone) {
        int offset = zone.getOffsetFromLocal(local);
        return zone.getOffset(local - offset) == offset ? local - offset : UNFIT;
    }

    private static long byOwnOffset(long local, UTF8String text, int start) {
        byte sign = Texts.byteAt(text, start);
        int hours = digits(text, start + 1, 2);
        int minutes = digits(text, start + 3, 2);
        if ((sign != '+' && sign != '-') || hours < 0 || hours > 23 || minutes < 0 || minutes > 59) {
            return UNFIT;
        }
        return local + (sign == '+' ? -60_000L : 60_000L) * (hours * 60 + minutes);
    }

    private static int digits(UTF8String text, int start, int width) {
        int value = 0;
        for (int i = start; i < start + width; i++) {
            int digit = Texts.byteAt(text, i) - '0';
            if (digit < 0 || digit > 9) {
                return -1;
            }
            value = 10 * value + digit;
        }
        return value;
    }

    private static int month(UTF8String text, int start) {
        for (int name = 0; name < MONTHS.length(); name += 3) {
            if (MONTHS.charAt(name) == Texts.byteAt(text, start)
                    && MONTHS.charAt(name + 1) == Texts.byteAt(text, start + 1)
                    && MONTHS.charAt(name + 2) == Texts.byteAt(text, start + 2)) {
                return 1 + name / 3;
            }
        }
        return -1;
    }
}
