package io.pigonspark.spark.regex;

import static java.util.Objects.requireNonNull;

import io.pigonspark.spark.value.ByteSink;
import io.pigonspark.spark.value.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** One of Java's regular expressions at work on Spark's text, which is decoded only where it has to be. */
public final class Regex {
    /** A pattern that changes with every row is not worth reading twice. */
    private static final int USES_BEFORE_READING = 100;

    private final Matcher ofAscii;
    private final Matcher ofAnyText;
    private Matcher matcher;
    private @Nullable PlainPattern plain;
    private int unread;

    /** A copy of the text, which also tells when the same one comes again. */
    private byte[] bytes = {};

    private int length = -1;
    private UTF8String text = UTF8String.EMPTY_UTF8;
    /** The text, while Java's matcher has it. */
    private @Nullable String decoded;

    private int searchFrom;
    private @Nullable Outcome outcome;

    private enum Outcome {
        WHOLE,
        NOT_WHOLE,
        PART,
        NO_PART
    }

    /** @throws java.util.regex.PatternSyntaxException if the pattern is malformed */
    public Regex(String pattern) {
        this(pattern, USES_BEFORE_READING);
    }

    Regex(String pattern, int usesBeforeReading) {
        this.ofAscii = Pattern.compile(pattern).matcher("");
        String speltOut = WordBoundaries.speltOut(pattern);
        this.ofAnyText =
                speltOut.equals(pattern) ? ofAscii : Pattern.compile(speltOut).matcher("");
        this.matcher = ofAscii;
        this.unread = usesBeforeReading + 1;
    }

    /**
     * Whether the {@code whole} text matches, or else any part of it. Catalyst copies a call into the filters that read
     * its result, so the last answer is remembered.
     */
    public boolean test(UTF8String tested, boolean whole) {
        Outcome yes = whole ? Outcome.WHOLE : Outcome.PART;
        Outcome no = whole ? Outcome.NOT_WHOLE : Outcome.NO_PART;
        if ((outcome == yes || outcome == no) && tested.equals(UTF8String.fromBytes(bytes, 0, length))) {
            text = tested;
        } else {
            reset(tested);
            outcome = (whole ? matches() : find()) ? yes : no;
        }
        return outcome == yes;
    }

    public Regex reset(UTF8String next) {
        if (unread > 0 && --unread == 0) {
            plain = PlainPatternReader.read(ofAscii.pattern().pattern()).orElse(null);
        }
        text = next;
        length = next.numBytes();
        bytes = bytes.length < length ? new byte[2 * length] : bytes;
        next.writeToMemory(bytes, Platform.BYTE_ARRAY_OFFSET);
        decoded = plain != null && Texts.isAscii(next) && plain.reset(bytes, length) ? null : next.toString();
        matcher = decoded == null || decoded.length() == length ? ofAscii : ofAnyText;
        if (decoded != null) {
            matcher.reset(decoded);
        }
        searchFrom = 0;
        outcome = null;
        return this;
    }

    private boolean matches() {
        return decoded != null ? matcher.matches() : requireNonNull(plain).matches();
    }

    /** Finds the next match since the reset. */
    public boolean find() {
        outcome = null;
        if (decoded != null) {
            return matcher.find();
        }
        if (!requireNonNull(plain).find(searchFrom)) {
            return false;
        }
        searchFrom = Math.max(end(0), start(0) + 1);
        return true;
    }

    public int groupCount() {
        return matcher.groupCount();
    }

    public @Nullable UTF8String group(int group) {
        return start(group) < 0 ? null : slice(start(group), end(group));
    }

    /** As {@link Pattern#split}. */
    public List<UTF8String> split(UTF8String whole, int limit) {
        reset(whole);
        List<UTF8String> pieces = new ArrayList<>();
        int start = 0;
        while ((limit <= 0 || pieces.size() < limit - 1) && find()) {
            if (end(0) > 0) {
                pieces.add(slice(start, start(0)));
                start = end(0);
            }
        }
        pieces.add(slice(start, decoded == null ? length : decoded.length()));
        while (limit == 0
                && start > 0
                && !pieces.isEmpty()
                && pieces.get(pieces.size() - 1).numBytes() == 0) {
            pieces.remove(pieces.size() - 1);
        }
        return pieces;
    }

    /** As {@link Matcher#replaceAll}, once the first match has been found. */
    public UTF8String replaceAll(UTF8String replacement) {
        String written = replacement.toString();
        if (decoded != null || written.contains("$") || written.contains("\\")) {
            return UTF8String.fromString(
                    matcher.reset(decoded != null ? decoded : text.toString()).replaceAll(written));
        }
        ByteSink out = new ByteSink();
        int start = 0;
        do {
            out.add(slice(start, start(0)));
            out.add(replacement);
            start = end(0);
        } while (find());
        out.add(slice(start, length));
        return UTF8String.fromBytes(out.toArray());
    }

    private int start(int group) {
        return decoded != null ? matcher.start(group) : requireNonNull(plain).start(group);
    }

    private int end(int group) {
        return decoded != null ? matcher.end(group) : requireNonNull(plain).end(group);
    }

    private UTF8String slice(int start, int end) {
        // As many characters as bytes means ASCII, whose places are the same in both.
        return decoded == null || decoded.length() == length
                ? Texts.slice(text, start, end)
                : UTF8String.fromString(decoded.substring(start, end));
    }
}
