package io.pigonspark.parser;

import io.pigonspark.parser.grammar.PigLatinParser;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import org.antlr.v4.runtime.Token;

/**
 * What can follow the beginning of a statement.
 *
 * @param input the text of the relation that the statement has named last, or nothing
 * @param inNestedOperator whether fields are those of a bag, as after the BY of a nested FILTER
 */
public record Expectation(List<String> keywords, Set<Role> roles, Optional<String> input, boolean inNestedOperator) {

    /** What a name can stand for. */
    public enum Role {
        RELATION,
        FIELD,
        FUNCTION,
        /** A loader or a storer. */
        FORMAT,
        MACRO
    }

    public static Expectation after(String beginning) {
        // Whatever a parameter holds, it most often stands where a name can.
        String text = Parameters.REFERENCE
                .matcher(beginning)
                .replaceAll(reference -> "x".repeat(reference.group().length()));
        Viable viable = Viable.prefixOf(text);
        Token end = viable.firstBadToken().orElseThrow();
        Set<Role> roles = EnumSet.noneOf(Role.class);
        if (end.getType() != Token.EOF) {
            return new Expectation(List.of(), roles, Optional.empty(), false);
        }
        IntPredicate begins = rule -> viable.starts(rule).contains(end.getTokenIndex());
        Map.of(
                        Role.RELATION, begins.test(PigLatinParser.RULE_relation),
                        Role.FIELD, begins.test(PigLatinParser.RULE_column),
                        Role.FUNCTION,
                                begins.test(PigLatinParser.RULE_primary)
                                        || (begins.test(PigLatinParser.RULE_function) && end.getTokenIndex() == 2),
                        Role.FORMAT, begins.test(PigLatinParser.RULE_function),
                        Role.MACRO, begins.test(PigLatinParser.RULE_store))
                .forEach((role, fits) -> {
                    if (fits) {
                        roles.add(role);
                    }
                });
        List<String> keywords = viable.keywords().toList().stream()
                .map(PigLatinParser.VOCABULARY::getLiteralName)
                .filter(literal -> literal != null && literal.matches("'[A-Z]+'"))
                .map(literal -> literal.replace("'", ""))
                .filter(word -> !roles.contains(Role.FIELD) || !word.equals("GROUP"))
                .toList();
        int block = Math.max(text.lastIndexOf(';'), text.lastIndexOf('{'));
        return new Expectation(
                keywords,
                roles,
                viable.last(PigLatinParser.RULE_relation).map(found -> beginning.substring(found.a, found.b + 1)),
                viable.last(PigLatinParser.RULE_nestedInput)
                        .filter(found -> found.a > block)
                        .isPresent());
    }

    public static boolean isAlias(String name) {
        return name.matches("\\w+") && after("STORE " + name + " ").keywords().equals(List.of("INTO"));
    }
}
