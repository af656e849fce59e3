package io.pigonspark.spark.format.text;

import org.apache.spark.unsafe.types.UTF8String;

/**
 * The fields of CSV, as piggybank reads them. In a field that begins with a quote, quotes close and open it in turn, and
 * one that opens it again is also text. In any other field a quote is text, where Pig would open it there.
 */
final class CsvSyntax implements FieldSyntax {
    static final byte QUOTE = '"';

    private static final long QUOTES = ByteSearch.repeat(QUOTE);
    private static final int NEVER_CLOSED = -1;

    private final byte delimiter;
    private final long delimiters;
    private final boolean dropsEmptyLast;

    /** What a line leaves to the next, where a record may have several. */
    enum Ending {
        RECORD_ENDS,
        IN_QUOTES,
        /** Text follows the last closing quote. Pig then takes the line break for a delimiter. */
        RUNS_ON
    }

    CsvSyntax(byte delimiter, boolean dropsEmptyLast) {
        this.delimiter = delimiter;
        this.delimiters = ByteSearch.repeat(delimiter);
        this.dropsEmptyLast = dropsEmptyLast;
    }

    @Override
    public int split(byte[] bytes, int start, int end, int[] bounds, int next, int last) {
        int place = next;
        for (int field = start; field <= end && place <= last; place++) {
            field = fieldEnd(bytes, field, end) + 1;
            bounds[place] = field;
        }
        return place;
    }

    @Override
    public int count(byte[] bytes, int start, int end) {
        int count = 0;
        for (int field = start; field <= end; count++) {
            int quoted = nextQuotedField(bytes, field, end);
            count += ByteSearch.count(bytes, field, quoted, delimiter);
            field = fieldEnd(bytes, quoted, end) + 1;
        }
        return count;
    }

    @Override
    public boolean keepsEmpty(boolean endsLine) {
        return !(endsLine && dropsEmptyLast);
    }

    @Override
    public boolean dropsEmptyLast() {
        return dropsEmptyLast;
    }

    @Override
    public UTF8String value(byte[] bytes, int start, int end) {
        int quote = ByteSearch.indexOf(bytes, start, end, QUOTES);
        if (quote == end) {
            return UTF8String.fromBytes(bytes, start, end - start);
        }
        if (quote == start && ByteSearch.indexOf(bytes, start + 1, end, QUOTES) == end - 1) {
            return UTF8String.fromBytes(bytes, start + 1, end - start - 2);
        }
        return quote == start ? unquoted(bytes, start + 1, end) : withSingleQuotes(bytes, start, end);
    }

    Ending ending(Lines lines, int line, boolean beginsInQuotes) {
        byte[] bytes = lines.bytes;
        int end = lines.ends[line];
        int inside = beginsInQuotes ? lines.starts[line] : nextQuotedField(bytes, lines.starts[line], end) + 1;
        while (inside <= end) {
            int after = quotedEnd(bytes, inside, end);
            if (after == NEVER_CLOSED) {
                return Ending.IN_QUOTES;
            }
            if (after == end) {
                return bytes[end - 1] == QUOTE ? Ending.RECORD_ENDS : Ending.RUNS_ON;
            }
            inside = nextQuotedField(bytes, after + 1, end) + 1;
        }
        return Ending.RECORD_ENDS;
    }

    private int fieldEnd(byte[] bytes, int field, int end) {
        if (field == end || bytes[field] != QUOTE) {
            return ByteSearch.indexOf(bytes, field, end, delimiters);
        }
        int after = quotedEnd(bytes, field + 1, end);
        return after == NEVER_CLOSED ? end : after;
    }

    /** The start of the first field from this one on that begins with a quote, or {@code end}. */
    private int nextQuotedField(byte[] bytes, int field, int end) {
        int quote = ByteSearch.indexOf(bytes, field, end, QUOTES);
        while (quote < end && quote > field && bytes[quote - 1] != delimiter) {
            quote = ByteSearch.indexOf(bytes, quote + 1, end, QUOTES);
        }
        return quote;
    }

    /** The end of the field in whose quotes {@code inside} lies. */
    private int quotedEnd(byte[] bytes, int inside, int end) {
        int position = ByteSearch.indexOf(bytes, inside, end, QUOTES);
        while (position < end) {
            do {
                position++;
                if (position == end || bytes[position] == delimiter || bytes[position] == '\n') {
                    return position;
                }
            } while (bytes[position] != QUOTE);
            position = ByteSearch.indexOf(bytes, position + 1, end, QUOTES);
        }
        return NEVER_CLOSED;
    }

    private static UTF8String unquoted(byte[] bytes, int inside, int end) {
        byte[] text = new byte[end - inside];
        int length = 0;
        boolean open = true;
        for (int i = inside; i < end; i++) {
            open ^= bytes[i] == QUOTE;
            if (open || bytes[i] != QUOTE) {
                text[length++] = bytes[i];
            }
        }
        return UTF8String.fromBytes(text, 0, length);
    }

    /** Two quotes stand for one outside quotes too. */
    private static UTF8String withSingleQuotes(byte[] bytes, int start, int end) {
        byte[] text = new byte[end - start];
        int length = 0;
        for (int i = start; i < end; i += bytes[i] == QUOTE && bytes[i + 1] == QUOTE ? 2 : 1) {
            text[length++] = bytes[i];
        }
        return UTF8String.fromBytes(text, 0, length);
    }
}
