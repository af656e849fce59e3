package io.pigonspark.planner.types;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes and reads types with all that tells how their values are held. The text is that of an AS clause, and more:
 *
 * <ul>
 *   <li>{@code bytearray} is a loader's bytes, {@code line} TextLoader's, and {@code bytearray<int>} an undeclared int;
 *   <li>{@code any} carries its own type, {@code any<int>} is declared an int, and {@code any@1} has the first caster;
 *   <li>{@code any...} is a row without a schema, and {@code any... 2+3} the real values of three fields from {@code $2}.
 * </ul>
 */
public final class TypeText {
    private static final Pattern TOKEN = Pattern.compile("\\G\\s*(`(?:[^`]|``)*+`|\\w+(?:::\\w+)*|\\.\\.\\.|\\S)");
    private static final Map<String, Type> WORDS = new HashMap<>(Map.of(
            "bytearray",
            Untyped.TEXT,
            "line",
            new Untyped.LoaderBytes(Untyped.Caster.LINES),
            "any",
            Untyped.DYNAMIC,
            "null",
            Untyped.NULL));

    static {
        Stream.of(ScalarType.values()).forEach(type -> WORDS.put(type.kind().toString(), type));
    }

    private final List<Untyped.Foreign> casters = new ArrayList<>();
    private final Deque<String> tokens = new ArrayDeque<>();

    /** Numbers the casters of the user's in a type. Whoever reads a text must have been told of them in the same order. */
    public void note(Type type) {
        of(type);
    }

    public String of(Schema schema) {
        if (schema.element() != null) {
            return of(schema.element()) + "...";
        }
        return Stream.concat(
                        schema.fields().stream().map(this::of),
                        schema.runs().stream()
                                .map(run -> of(run.element()) + "... " + run.start() + "+" + run.length()))
                .collect(Collectors.joining(", "));
    }

    public String of(Type type) {
        if (type instanceof TupleType tuple) {
            return "(" + of(tuple.schema()) + ")";
        }
        if (type instanceof BagType bag) {
            return "{"
                    + (bag.declaresTuple()
                            ? of(new Field(bag.tupleName(), new TupleType(bag.schema())))
                            : of(bag.schema()) + ";")
                    + "}";
        }
        if (type instanceof MapType map) {
            return "map[" + (map.equals(new MapType(Untyped.TEXT)) ? "" : of(new Field(map.valueName(), map.value())))
                    + "]";
        }
        if (type instanceof Untyped.Foreign foreign) {
            if (!casters.contains(foreign)) {
                casters.add(foreign);
            }
            return "any@" + (casters.indexOf(foreign) + 1);
        }
        if (type instanceof Untyped.Known known) {
            return "bytearray<" + of(known.type()) + ">";
        }
        return type instanceof Loose loose
                ? "any<" + of(loose.declared()) + ">"
                : WORDS.keySet().stream()
                        .filter(word -> type.equals(WORDS.get(word)))
                        .findFirst()
                        .orElseThrow();
    }

    private String of(Field field) {
        String name = field.name();
        if (name == null) {
            return of(field.type());
        }
        boolean isPlain = name.matches("\\w+(::\\w+)*");
        return isPlain && !isType(name) && field.type().equals(Untyped.TEXT)
                ? name
                : (isPlain ? name : "`" + name.replace("`", "``") + "`") + ": " + of(field.type());
    }

    /** A text that is no schema is an illegal argument. */
    public Schema schema(String text) {
        tokens.clear();
        TOKEN.matcher(text).results().forEach(token -> tokens.add(token.group(1)));
        Schema schema = schema();
        expect("");
        return schema;
    }

    /** For a reader that has yet to be told of the casters. */
    public static Schema withoutCasters(String text) {
        return new TypeText().schema(text.replaceAll("\\bany@\\d+", "any"));
    }

    public Type type(String text) {
        return schema(text).typeAt(0);
    }

    private Schema schema() {
        List<Field> fields = new ArrayList<>();
        List<Schema.Run> runs = new ArrayList<>();
        for (boolean more = !List.of("", ")", ";").contains(peek()); more; more = take(",")) {
            Field field = field();
            if (!take("...")) {
                fields.add(field);
            } else if (!(field.type() instanceof Untyped element)) {
                throw new IllegalArgumentException("only an untyped value can repeat");
            } else if (peek().matches("\\d+")) {
                int start = Integer.parseInt(next());
                expect("+");
                runs.add(new Schema.Run(start, Integer.parseInt(next()), element));
            } else {
                return Schema.open(element);
            }
        }
        return new Schema(fields, null, runs);
    }

    private Field field() {
        String word = next();
        String name =
                word.startsWith("`") ? word.substring(1, word.length() - 1).replace("``", "`") : word;
        if (take(":")) {
            return new Field(name, typeFrom(next()));
        }
        return isType(word) || !word.matches("(?s)[\\w`].*")
                ? new Field(null, typeFrom(word))
                : new Field(name, Untyped.TEXT);
    }

    private Type typeFrom(String word) {
        return switch (word) {
            case "(" -> closedBy(")", new TupleType(schema()));
            case "{" -> bag();
            case "map" -> {
                expect("[");
                Field value = peek().equals("]") ? new Field(null, Untyped.TEXT) : field();
                yield closedBy("]", new MapType(value.type(), value.name()));
            }
            default -> {
                if (take("<")) {
                    Type inner = closedBy(">", typeFrom(next()));
                    yield word.equals("any") ? new Loose(inner) : new Untyped.Known(inner);
                }
                if (!WORDS.containsKey(word)) {
                    throw new IllegalArgumentException("there is no type `" + word + "`");
                }
                yield take("@") ? casters.get(Integer.parseInt(next()) - 1) : WORDS.get(word);
            }
        };
    }

    private Type bag() {
        Schema inside = schema();
        if (take(";") || !(inside.typeAt(0) instanceof TupleType tuple)) {
            return closedBy("}", new BagType(inside, null, false));
        }
        return closedBy("}", new BagType(tuple.schema(), inside.fields().get(0).name(), true));
    }

    private static boolean isType(String word) {
        return WORDS.containsKey(word) || word.equals("map");
    }

    private Type closedBy(String bracket, Type type) {
        expect(bracket);
        return type;
    }

    private void expect(String token) {
        if (!take(token)) {
            throw new IllegalArgumentException(
                    "expected " + (token.isEmpty() ? "the end" : "`" + token + "`") + " but found `" + peek() + "`");
        }
    }

    private boolean take(String token) {
        return peek().equals(token) && next().equals(token);
    }

    private String peek() {
        return Objects.toString(tokens.peek(), "");
    }

    private String next() {
        return Objects.toString(tokens.poll(), "");
    }
}
