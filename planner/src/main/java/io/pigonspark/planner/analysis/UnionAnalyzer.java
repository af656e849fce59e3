package io.pigonspark.planner.analysis;

import static java.util.Objects.requireNonNull;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.Operator;
import io.pigonspark.parser.syntax.Term;
import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Origin;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.plan.Rows;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.TypeRules;
import io.pigonspark.planner.types.Untyped;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Plans UNION: brings every input to one schema, or to none where Pig finds none. */
final class UnionAnalyzer {
    private UnionAnalyzer() {}

    static Relation analyze(OperatorAnalyzer analyzer, Origin origin, Operator.Union union) {
        List<Relation> inputs = analyzer.distinctInputs(union.inputs());
        List<Schema> schemas = inputs.stream().map(Relation::schema).toList();
        Untyped element = Untyped.holding(
                schemas.stream().flatMap(schema -> schema.valueTypes().stream()).toList());
        Function<Schema, Expression> row;
        if (union.onSchema()) {
            row = byName(union, schemas);
        } else if (schemas.stream()
                .anyMatch(schema -> schema.isOpen()
                        || schema.fields().size() != schemas.get(0).fields().size())) {
            row = schema -> Rows.opened(Rows.whole(schema), element);
        } else {
            row = byPosition(union.span(), schemas, element);
        }
        return new Relation.Union(
                origin,
                inputs.stream()
                        .map(input -> Rows.project(origin, input, row.apply(input.schema())))
                        .toList());
    }

    private static Function<Schema, Expression> byPosition(Span span, List<Schema> schemas, Untyped element) {
        List<Field> fields = new ArrayList<>(schemas.get(0).fields());
        for (Schema schema : schemas) {
            for (int i = 0; i < fields.size(); i++) {
                fields.set(i, merge(span, fields.get(i), schema.fields().get(i)));
            }
        }
        boolean ragged = schemas.stream().anyMatch(schema -> !schema.runs().isEmpty());
        Schema merged = ragged ? Schema.over(fields, element) : Schema.of(fields);
        return schema -> {
            List<Expression> columns = new ArrayList<>();
            boolean converted = false;
            for (int i = 0; i < fields.size(); i++) {
                converted |= schema.typeAt(i).kind() != fields.get(i).type().kind();
                columns.add(Rows.field(schema, i).castTo(fields.get(i).type()));
            }
            if (ragged) {
                columns.add(
                        converted || schema.runs().isEmpty()
                                ? Expression.nullOf(TupleType.open(element))
                                : Rows.opened(Rows.whole(schema), element));
            }
            return Rows.tuple(merged, columns);
        };
    }

    private static Function<Schema, Expression> byName(Operator.Union union, List<Schema> schemas) {
        Span span = union.span();
        List<Field> fields = new ArrayList<>();
        for (int input = 0; input < schemas.size(); input++) {
            Schema schema = schemas.get(input);
            if (schema.isOpen() || schema.fields().stream().anyMatch(field -> field.name() == null)) {
                throw new ScriptError(
                        ErrorCode.SCHEMA,
                        union.inputs().get(input).span(),
                        "UNION ONSCHEMA needs a name for every field of this relation",
                        "name them with AS");
            }
            List<Field> unmatched = new ArrayList<>(schema.fields());
            fields.replaceAll(field -> match(span, schema, field)
                    .map(index -> {
                        unmatched.remove(schema.fields().get(index));
                        return merge(span, field, schema.fields().get(index));
                    })
                    .orElse(field));
            fields.addAll(unmatched);
        }
        return schema -> Rows.tuple(
                Schema.of(fields),
                fields.stream()
                        .map(field -> match(span, schema, field)
                                .map(index -> Rows.field(schema, index).castTo(field.type()))
                                .orElse(Expression.nullOf(field.type())))
                        .toList());
    }

    /** Either name may have a prefix that the other lacks. */
    private static Optional<Integer> match(Span span, Schema schema, Field field) {
        String name = requireNonNull(field.name());
        return Fields.find(schema, new Term.Name(span, name, name))
                .or(() -> schema.positions(candidate -> name.endsWith("::" + candidate)).stream()
                        .findFirst());
    }

    private static Field merge(Span span, Field a, Field b) {
        String what = a.name() == null ? "UNION" : "UNION, in `" + a.name() + "`,";
        Type type = TypeRules.merge(a.type(), b.type())
                .orElseThrow(() -> Operators.incompatible(span, what, a.type(), b.type()));
        Kind presumed = a.presumed().isNumber() && b.presumed().isNumber()
                ? Collections.max(List.of(a.presumed(), b.presumed()))
                : a.presumed() == Kind.BYTEARRAY
                        ? b.presumed()
                        : b.presumed() == Kind.BYTEARRAY ? a.presumed() : type.kind();
        return new Field(TypeRules.mergeNames(a.name(), b.name()), type, presumed);
    }
}
