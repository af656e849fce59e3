package io.pigonspark.planner.analysis;

import io.pigonspark.parser.syntax.Term;
import io.pigonspark.planner.types.Schema;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Hints for the mistakes that people make with names in expressions. */
final class Advice {
    private Advice() {}

    /** For {@code relation.field}, should the relation turn out to have several rows. */
    static String onScalar(Schema row, String relation, Term column) {
        String field = column.span().text();
        if (!row.find(relation + "::" + field).isEmpty()) {
            return "for the field that came from it through a JOIN or FLATTEN, write `" + relation + "::" + field + "`";
        }
        if (column instanceof Term.Position || !row.find(field).isEmpty()) {
            return "for the field of the row in hand, write `" + field + "` alone";
        }
        return "JOIN or CROSS it with this relation, or make it one row with GROUP " + relation + " ALL";
    }

    /** For {@code a::b} where no field has that name. */
    static Optional<String> onPrefix(Schema row, String name, Predicate<String> isRelation) {
        String[] parts = name.split("::", 2);
        if (parts.length == 1) {
            return Optional.empty();
        }
        boolean isField = !row.find(parts[0]).isEmpty();
        if (!isField && !row.find(parts[1]).isEmpty()) {
            return Optional.of("only a JOIN, CROSS or FLATTEN puts a name before `::`; did you mean `"
                    + row.fields().get(row.find(parts[1]).get(0)).name() + "`?");
        }
        boolean wasJoined =
                !row.positions(field -> field.startsWith(parts[0] + "::")).isEmpty();
        return isField || (isRelation.test(parts[0]) && !wasJoined)
                ? Optional.of("`::` is for names after a JOIN; to reach into `" + parts[0] + "`, write `" + parts[0]
                        + "." + parts[1] + "`")
                : Optional.empty();
    }

    /** For a call of a class that could not be made without arguments. */
    static Optional<String> onConstructor(Term.Call call) {
        List<String> written = call.arguments().stream()
                .map(argument -> argument.span().text())
                .toList();
        int texts = (int) call.arguments().stream()
                .takeWhile(argument -> argument instanceof Term.Literal literal && literal.value() instanceof String)
                .count();
        String name = call.function().replaceFirst(".*\\.", "");
        return texts == 0
                ? Optional.empty()
                : Optional.of(
                        "a constructor's arguments go in a DEFINE: write DEFINE " + name + " " + call.function() + "("
                                + String.join(", ", written.subList(0, texts)) + "); and then call " + name + "("
                                + String.join(", ", written.subList(texts, written.size())) + ")");
    }
}
