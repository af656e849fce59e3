package io.pigonspark.spark.value;

import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.unsafe.types.UTF8String;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;

/**
 * Reads tuples, bags and maps from loaded text, as loosely as PigStorage does: it skips to the bracket or comma that
 * it wants, and gives null only if the text ends first.
 */
final class NestedText {

    private static final String OPENING = "([{";
    private static final String CLOSING = ")]}";

    private final DateTimeZone zone;

    private interface Reader {
        @Nullable
        Object read(Cursor text);
    }

    private static final class Malformed extends RuntimeException {
        Malformed() {
            super(null, null, false, false);
        }
    }

    private static final class Cursor {
        private final UTF8String text;
        private int position;

        /** The character that the last move stopped after. */
        private int last;

        Cursor(UTF8String text) {
            this.text = text;
        }

        int next() {
            if (position == text.numBytes()) {
                throw new Malformed();
            }
            last = Texts.byteAt(text, position++);
            return last;
        }

        /** Moves past the next of two characters, and gives the text before it. */
        UTF8String through(char one, char other) {
            int start = position;
            do {
                next();
            } while (last != one && last != other);
            return Texts.slice(text, start, position - 1);
        }

        /** Moves past the next comma or {@code end} that is in no brackets, and gives the text before it. */
        UTF8String throughValue(char end) {
            int start = position;
            StringBuilder open = null;
            while (true) {
                int character = next();
                boolean outside = open == null || open.isEmpty();
                if (outside && (character == ',' || character == end)) {
                    return Texts.slice(text, start, position - 1);
                }
                if (character == '(' || character == '[' || character == '{') {
                    open = (open == null ? new StringBuilder() : open)
                            .append(CLOSING.charAt(OPENING.indexOf(character)));
                } else if (character == ')' || character == ']' || character == '}') {
                    if (open != null && !outside && open.charAt(open.length() - 1) == character) {
                        open.setLength(open.length() - 1);
                    } else if (outside || end == ')') {
                        throw new Malformed();
                    }
                }
            }
        }
    }

    private NestedText(DateTimeZone zone) {
        this.zone = zone;
    }

    static ValueFunction parser(Type type, DateTimeZone zone) {
        ValueFunction parse = new NestedText(zone).whole(type);
        return text -> {
            try {
                return parse.apply(text);
            } catch (Malformed e) {
                return null;
            }
        };
    }

    private ValueFunction whole(Type type) {
        if (!type.kind().isComplex()) {
            return ScalarCasts.fromLoaded(type.kind(), zone);
        }
        Reader reader = complex(type);
        return text -> reader.read(new Cursor((UTF8String) text));
    }

    private Reader complex(Type type) {
        return type instanceof TupleType tuple
                ? tuple(tuple.schema())
                : type instanceof BagType bag ? bag(bag.schema()) : map((MapType) type);
    }

    private Reader tuple(Schema schema) {
        Reader members = schema.isOpen() ? NestedText::anyMembers : declaredMembers(schema);
        return text -> {
            text.through('(', '}');
            if (text.last == '}') {
                text.position--;
                return null;
            }
            return members.read(text);
        };
    }

    private static Object anyMembers(Cursor text) {
        List<Object> members = new ArrayList<>();
        do {
            members.add(text.throughValue(')'));
        } while (text.last != ')');
        return Values.array(members);
    }

    private Reader declaredMembers(Schema schema) {
        Reader[] fields = new Reader[schema.fields().size()];
        for (int i = 0; i < fields.length; i++) {
            fields[i] = member(schema.typeAt(i), i == fields.length - 1 ? ')' : ',');
        }
        return text -> {
            Object[] values = new Object[fields.length];
            for (int i = 0; i < fields.length; i++) {
                values[i] = fields[i].read(text);
            }
            return new GenericInternalRow(values);
        };
    }

    private Reader member(Type type, char end) {
        if (!type.kind().isComplex()) {
            ValueFunction cast = whole(type);
            return text -> cast.apply(text.through(end, end));
        }
        Reader inner = complex(type);
        return text -> {
            Object value = inner.read(text);
            text.through(end, end);
            return value;
        };
    }

    private Reader bag(Schema schema) {
        Reader tuple = tuple(schema);
        return text -> {
            List<Object> rows = new ArrayList<>();
            text.through('{', '{');
            do {
                Object member = tuple.read(text);
                if (member != null) {
                    rows.add(schema.isOpen() ? Values.row(member) : member);
                }
                text.through(',', '}');
            } while (text.last != '}');
            return Values.array(rows);
        };
    }

    private Reader map(MapType type) {
        ValueFunction cast = whole(type.value());
        return text -> {
            text.through('[', '[');
            LoadedMap plain = type.value().kind().isComplex() ? null : LoadedMap.at(text.text, text.position, cast);
            if (plain != null) {
                text.position += plain.textLength();
                text.next();
                return plain;
            }
            MapBuilder map = new MapBuilder();
            if (text.next() != ']') {
                text.position--;
                do {
                    UTF8String key = text.through('#', '#');
                    if (key.numBytes() == 0) {
                        throw new Malformed();
                    }
                    UTF8String value = text.throughValue(']');
                    map.put(Texts.decode(key), value.numBytes() == 0 ? null : cast.apply(value));
                } while (text.last != ']');
            }
            return map.build();
        };
    }
}
