package io.pigonspark.spark.format.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import io.pigonspark.spark.value.LoadedNumbers;
import io.pigonspark.spark.value.MapBuilder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Parses JSON as elephant-bird does, which no stricter parser can be set to: commas and colons may be missing or
 * repeated, a number may begin with zeros, and a backslash that begins no escape is text.
 *
 * <p>An object is the entries of a map, an array a {@code List}, a string a {@code UTF8String}, and the rest are Java's own.
 */
final class LooseJson {
    /** What may follow a backslash, and in the same order what each stands for. */
    static final String ESCAPES = "\"\\/bfnrt";

    static final String ESCAPED = "\"\\/\b\f\n\r\t";

    private static final int DEEPEST = 500;
    private static final Pattern UNIT = Pattern.compile("u\\p{XDigit}{4}");

    private final byte[] bytes;
    private int position;

    /** Bad lines can be many, so it has no stack trace to fill in. */
    private static final class Malformed extends Exception {
        Malformed() {
            super(null, null, false, false);
        }
    }

    private LooseJson(byte[] bytes) {
        this.bytes = bytes;
    }

    /** The object that a line of UTF-8 is, if it is one. Its strings are views of the line. */
    static Optional<ArrayData> object(byte[] line) {
        LooseJson json = new LooseJson(line);
        try {
            json.skip(' ');
            Object value = json.value(0);
            json.skip(' ');
            return json.position == line.length && value instanceof ArrayData object
                    ? Optional.of(object)
                    : Optional.empty();
        } catch (Malformed | NumberFormatException e) {
            return Optional.empty();
        }
    }

    static @Nullable Object valueOf(InternalRow entry) {
        return entry.get(1, DataTypes.NullType);
    }

    private @Nullable Object value(int depth) throws Malformed {
        if (depth > DEEPEST) {
            throw new Malformed();
        }
        return switch (peek(0)) {
            case '{' -> members(depth);
            case '[' -> elements(depth);
            case '"' -> string();
            case 't' -> word("true", true);
            case 'f' -> word("false", false);
            case 'n' -> word("null", null);
            default -> number();
        };
    }

    private ArrayData members(int depth) throws Malformed {
        MapBuilder members = new MapBuilder();
        position++;
        while (skip(',') == '"') {
            UTF8String key = string();
            skip(':');
            members.put(key, value(depth + 1));
        }
        expect("}");
        return members.build();
    }

    private List<@Nullable Object> elements(int depth) throws Malformed {
        List<@Nullable Object> elements = new ArrayList<>();
        position++;
        while (skip(',') != ']') {
            elements.add(value(depth + 1));
        }
        position++;
        return elements;
    }

    private UTF8String string() throws Malformed {
        int start = ++position;
        boolean escapes = false;
        for (; position < bytes.length && bytes[position] != '"'; position++) {
            if (bytes[position] == '\\') {
                escapes = true;
                position++;
            }
        }
        if (position >= bytes.length) {
            throw new Malformed();
        }
        UTF8String raw = UTF8String.fromBytes(bytes, start, position++ - start);
        return escapes ? UTF8String.fromString(unescaped(raw.toString())) : raw;
    }

    private static String unescaped(String raw) {
        StringBuilder text = new StringBuilder(raw.length());
        int done = 0;
        for (int slash = raw.indexOf('\\'); slash >= 0; slash = raw.indexOf('\\', done)) {
            text.append(raw, done, slash);
            int escape = ESCAPES.indexOf(raw.charAt(slash + 1));
            if (escape >= 0) {
                text.append(ESCAPED.charAt(escape));
                done = slash + 2;
            } else if (UNIT.matcher(raw).region(slash + 1, raw.length()).lookingAt()) {
                done = slash + 6;
                text.append((char) HexFormat.fromHexDigits(raw, slash + 2, done));
            } else {
                text.append('\\');
                done = slash + 1;
            }
        }
        return text.append(raw, done, raw.length()).toString();
    }

    /** A whole number that is no long spoils its line. */
    private Object number() throws Malformed {
        int start = position;
        if (!digitsAfter(peek(0) == '-' ? 1 : 0)) {
            throw new Malformed();
        }
        boolean fraction = peek(0) == '.' && digitsAfter(1);
        boolean exponent = (peek(0) == 'e' || peek(0) == 'E') && digitsAfter(peek(1) == '-' || peek(1) == '+' ? 2 : 1);
        if (fraction || exponent) {
            return requireNonNull(LoadedNumbers.toDouble(UTF8String.fromBytes(bytes, start, position - start)));
        }
        return Long.valueOf(new String(bytes, start, position - start, ISO_8859_1));
    }

    /** Moves past a prefix and the digits after it, if there are any. */
    private boolean digitsAfter(int prefix) {
        int length = prefix;
        while (peek(length) >= '0' && peek(length) <= '9') {
            length++;
        }
        position += length > prefix ? length : 0;
        return length > prefix;
    }

    private @Nullable Object word(String word, @Nullable Object meaning) throws Malformed {
        expect(word);
        return meaning;
    }

    private void expect(String word) throws Malformed {
        for (int i = 0; i < word.length(); i++, position++) {
            if (peek(0) != word.charAt(i)) {
                throw new Malformed();
            }
        }
    }

    /** Moves past white space and a separator, and gives the byte after them. */
    private int skip(char separator) {
        int next = peek(0);
        while (next == separator || next == ' ' || next == '\t' || next == '\r' || next == '\n') {
            position++;
            next = peek(0);
        }
        return next;
    }

    private int peek(int ahead) {
        return position + ahead < bytes.length ? bytes[position + ahead] : 0;
    }
}
