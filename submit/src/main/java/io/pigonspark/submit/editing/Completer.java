package io.pigonspark.submit.editing;

import io.pigonspark.parser.Expectation;
import io.pigonspark.parser.syntax.Verb;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.submit.editing.Completion.Choice;
import io.pigonspark.submit.editing.Completion.Kind;
import io.pigonspark.submit.script.Workspace;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the choices at the end of one unfinished statement. */
final class Completer {
    private static final Pattern OPEN_STRING = Pattern.compile("(?:[^']++|'(?:[^'\\\\]++|\\\\.)*+')*+'([^'\n]*)");
    private static final Pattern COMMAND = Pattern.compile("(\\\\?[a-zA-Z]++)[ \t]++(?![=,])(?:.*[ \t])?'?(\\S*)");
    private static final Pattern LAST_WORD = Pattern.compile("\\$?(?:[\\w.]|::)*+\\z");
    private static final Pattern NESTED_ALIAS = Pattern.compile("[{;]\\s*(\\w+)\\s*=");
    private static final Set<Verb> ON_ALIASES = Set.of(Verb.DUMP, Verb.DESCRIBE, Verb.EXPLAIN, Verb.ILLUSTRATE);
    private static final Set<Verb> ON_LOCAL_FILES = Set.of(Verb.RUN, Verb.EXEC, Verb.REGISTER, Verb.SH);

    private final Workspace workspace;
    private final Draft draft;
    private final String statement;

    Completer(Workspace workspace, Draft draft, String statement) {
        this.workspace = workspace;
        this.draft = draft;
        this.statement = statement;
    }

    /** The statement begins at {@code offset} of its text. */
    Completion complete(int offset) {
        String word =
                LAST_WORD.matcher(statement).results().findFirst().orElseThrow().group();
        Matcher command = COMMAND.matcher(statement);
        Optional<Verb> verb = command.matches() ? Verb.spelt(command.group(1)) : Optional.empty();
        Matcher string = OPEN_STRING.matcher(statement);
        Stream<Choice> choices;
        if (word.startsWith("$")) {
            choices = all(draft.parameters().stream().map(name -> "$" + name).toList(), Kind.PARAMETER);
        } else if (verb.isPresent()) {
            word = command.group(2);
            choices = afterVerb(verb.get(), word);
        } else if (string.matches()) {
            word = string.group(1);
            String before = statement.substring(0, string.start(1) - 1);
            choices = before.matches("(?is)(.*\\W)?(load|into|import)\\s*")
                    ? paths(word, before.matches("(?i)import\\s*"))
                    : Stream.empty();
        } else {
            choices = inPigLatin(statement.substring(0, statement.length() - word.length()), word);
        }
        String begun = word;
        return new Completion(
                offset + statement.length() - word.length(),
                choices.filter(choice -> choice.text().regionMatches(true, 0, begun, 0, begun.length()))
                        .distinct()
                        .sorted(Comparator.comparing(Choice::kind).thenComparing(Choice::text))
                        .toList());
    }

    private Stream<Choice> afterVerb(Verb verb, String word) {
        if (ON_ALIASES.contains(verb)) {
            return all(draft.aliases(), Kind.ALIAS);
        }
        if (verb == Verb.HELP || verb == Verb.SET) {
            return verb == Verb.HELP
                    ? all(workspace.catalog().functionNames(), Kind.FUNCTION)
                    : all(workspace.context().settings().all().keySet(), Kind.PARAMETER);
        }
        return paths(word, ON_LOCAL_FILES.contains(verb));
    }

    private Stream<Choice> paths(String begun, boolean isLocal) {
        return Paths.after(begun, isLocal, workspace.context().settings());
    }

    private Stream<Choice> inPigLatin(String before, String word) {
        Expectation next = Expectation.after(before);
        List<String> keywords = new ArrayList<>(next.keywords());
        if (before.isEmpty()) {
            Stream.of(Verb.values()).map(Verb::word).forEach(keywords::add);
        }
        boolean inCapitals = word.isEmpty()
                ? !before.matches("(?s).*\\b(load|by|generate|foreach|filter|store)\\b.*")
                : Character.isUpperCase(word.charAt(0));
        keywords.replaceAll(keyword -> inCapitals && !before.endsWith(":")
                ? keyword.toUpperCase(Locale.ROOT)
                : keyword.toLowerCase(Locale.ROOT));
        // A list of all functions would bury the fields.
        boolean hasLetters = !word.isEmpty() || !next.roles().contains(Expectation.Role.FIELD);
        return Stream.concat(
                hasLetters ? all(keywords, Kind.KEYWORD) : Stream.empty(),
                next.roles().stream().flatMap(role -> switch (role) {
                    case RELATION -> all(draft.aliases(), Kind.ALIAS);
                    case FIELD -> fields(next, before, word);
                    case FUNCTION ->
                        hasLetters
                                ? Stream.concat(
                                        all(workspace.catalog().functionNames(), Kind.FUNCTION),
                                        all(draft.functions(), Kind.FUNCTION))
                                : Stream.empty();
                    case FORMAT -> all(workspace.catalog().formatNames(), Kind.FUNCTION);
                    case MACRO -> all(draft.macros(), Kind.FUNCTION);
                }));
    }

    private Stream<Choice> fields(Expectation next, String before, String word) {
        Schema row = next.input().flatMap(draft::schemaOf).orElse(Schema.of(List.of()));
        List<Schema> bags = row.fields().stream()
                .map(Field::type)
                .filter(BagType.class::isInstance)
                .flatMap(bag -> inside(bag).stream())
                .toList();
        int dot = word.lastIndexOf('.');
        if (dot < 0) {
            return next.inNestedOperator()
                    ? bags.stream().flatMap(bag -> named(bag, ""))
                    : Stream.concat(
                            named(row, ""),
                            all(
                                    NESTED_ALIAS
                                            .matcher(before)
                                            .results()
                                            .map(alias -> alias.group(1))
                                            .toList(),
                                    Kind.ALIAS));
        }
        String[] path = word.substring(0, dot).split("\\.", -1);
        Optional<Schema> owner = member(row, path[0]).or(() -> draft.schemaOf(path[0]));
        for (String step : List.of(path).subList(1, path.length)) {
            owner = owner.flatMap(schema -> member(schema, step));
        }
        // What is neither a field nor a relation is a nested alias, which most often has the fields of a bag.
        return owner.map(List::of).orElse(bags).stream().flatMap(schema -> named(schema, word.substring(0, dot + 1)));
    }

    private static Optional<Schema> member(Schema schema, String name) {
        return schema.find(name).stream().findFirst().flatMap(index -> inside(schema.typeAt(index)));
    }

    private static Optional<Schema> inside(Type type) {
        return type instanceof BagType bag
                ? Optional.of(bag.schema())
                : type instanceof TupleType tuple ? Optional.of(tuple.schema()) : Optional.empty();
    }

    /** A field after a JOIN also answers to its last name, unless another has that too. */
    private static Stream<Choice> named(Schema schema, String prefix) {
        return schema.fields().stream()
                .flatMap(field -> Stream.ofNullable(field.name())
                        .flatMap(name -> Stream.of(name, name.replaceFirst(".*::", "")))
                        .filter(name -> schema.find(name).size() == 1)
                        .map(name -> new Choice(
                                prefix + name, Kind.FIELD, field.type().kind().toString())));
    }

    private static Stream<Choice> all(Collection<String> names, Kind kind) {
        return names.stream().map(name -> new Choice(name, kind, ""));
    }
}
