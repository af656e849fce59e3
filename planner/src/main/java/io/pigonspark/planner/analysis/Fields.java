package io.pigonspark.planner.analysis;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Spelling;
import io.pigonspark.parser.syntax.Term;
import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Rows;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.SchemaText;
import io.pigonspark.planner.types.TupleType;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the field that a name or position means. */
final class Fields {
    private Fields() {}

    static int position(Schema schema, Term column) {
        if (column instanceof Term.Position position) {
            if (!schema.isOpen() && position.index() >= schema.fields().size()) {
                throw new ScriptError(
                        ErrorCode.UNKNOWN_FIELD,
                        column.span(),
                        "there is no field $" + position.index(),
                        "positions count from $0 in " + SchemaText.of(new TupleType(schema)));
            }
            return position.index();
        }
        Term.Name name = (Term.Name) column;
        return find(schema, name).orElseThrow(() -> unknown(schema, name));
    }

    static Optional<Integer> find(Schema schema, Term.Name name) {
        List<Integer> renamed = schema.find(name.renamed());
        List<Integer> found = renamed.isEmpty() ? schema.find(name.written()) : renamed;
        if (found.size() > 1) {
            String choices = found.stream()
                    .map(i -> "`" + schema.fields().get(i).name() + "`")
                    .collect(Collectors.joining(" or "));
            throw new ScriptError(
                    ErrorCode.UNKNOWN_FIELD, name.span(), "`" + name.written() + "` is ambiguous", "write " + choices);
        }
        return found.stream().findFirst();
    }

    static ScriptError unknown(Schema schema, Term.Name name) {
        return new ScriptError(
                ErrorCode.UNKNOWN_FIELD,
                name.span(),
                "there is no field `" + name.written() + "`",
                advice(schema, name));
    }

    private static String advice(Schema schema, Term.Name name) {
        if (schema.isOpen()) {
            return "these rows have no schema: use a position such as $0, or name the fields with AS";
        }
        for (Field field : schema.fields()) {
            if (field.type() instanceof BagType bag
                    && field.name() != null
                    && !bag.schema().find(name.written()).isEmpty()) {
                return "it is inside a bag: write `" + field.name() + "." + name.written() + "`";
            }
        }
        List<String> names = schema.fields().stream()
                .map(Field::name)
                .filter(Objects::nonNull)
                .toList();
        List<String> spellings = names.stream()
                .flatMap(full -> Stream.of(full.replaceFirst(".*::", ""), full))
                .toList();
        return Spelling.suggest(name.written(), spellings)
                .orElse(
                        names.isEmpty()
                                ? "these fields have no names: use a position such as $0"
                                : "the fields are " + String.join(", ", names));
    }

    static Named at(Schema schema, int index) {
        return named(Rows.field(schema, index), schema.fieldAt(index));
    }

    static Named named(Expression value, Field field) {
        return new Named(value, field.name()).presuming(field.presumed());
    }
}
