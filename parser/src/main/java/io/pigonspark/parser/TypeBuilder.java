package io.pigonspark.parser;

import io.pigonspark.parser.grammar.PigLatinParser.AsClauseContext;
import io.pigonspark.parser.grammar.PigLatinParser.BagTypeContext;
import io.pigonspark.parser.grammar.PigLatinParser.CastTypeContext;
import io.pigonspark.parser.grammar.PigLatinParser.FieldsContext;
import io.pigonspark.parser.grammar.PigLatinParser.MapTypeAlternativeContext;
import io.pigonspark.parser.grammar.PigLatinParser.MapTypeContext;
import io.pigonspark.parser.grammar.PigLatinParser.NamedFieldContext;
import io.pigonspark.parser.grammar.PigLatinParser.ScalarTypeContext;
import io.pigonspark.parser.grammar.PigLatinParser.SimpleTypeContext;
import io.pigonspark.parser.grammar.PigLatinParser.TupleTypeAlternativeContext;
import io.pigonspark.parser.grammar.PigLatinParser.TypeContext;
import io.pigonspark.parser.syntax.TypeSyntax;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Builds the types of AS clauses and casts. */
final class TypeBuilder {
    private final Tokens tokens;

    TypeBuilder(Tokens tokens) {
        this.tokens = tokens;
    }

    List<TypeSyntax.Member> schema(@Nullable AsClauseContext clause) {
        if (clause == null) {
            return List.of();
        }
        return clause.namedField() != null ? List.of(named(clause.namedField())) : members(clause.fields());
    }

    TypeSyntax cast(CastTypeContext type) {
        if (type.simpleType() != null) {
            return simple(type.simpleType());
        }
        if (type.mapType() != null) {
            return map(type.mapType());
        }
        List<CastTypeContext> members =
                type.tupleCast() == null ? List.of() : type.tupleCast().castType();
        return new TypeSyntax(
                type.BAG() != null ? "bag" : "tuple",
                null,
                members.stream()
                        .map(member -> new TypeSyntax.Member(tokens.span(member), null, cast(member)))
                        .toList());
    }

    private List<TypeSyntax.Member> members(@Nullable FieldsContext fields) {
        if (fields == null) {
            return List.of();
        }
        return fields.field().stream()
                .map(field -> field.namedField() != null ? named(field.namedField()) : unnamed(field.type()))
                .toList();
    }

    private TypeSyntax.Member named(NamedFieldContext field) {
        if (field.simpleType() != null) {
            return new TypeSyntax.Member(tokens.span(field), null, simple(field.simpleType()));
        }
        return new TypeSyntax.Member(
                tokens.span(field), field.getStart().getText(), field.type() == null ? null : type(field.type()));
    }

    private TypeSyntax.Member unnamed(TypeContext type) {
        return new TypeSyntax.Member(tokens.span(type), null, type(type));
    }

    private TypeSyntax type(TypeContext type) {
        if (type instanceof ScalarTypeContext scalar) {
            return simple(scalar.simpleType());
        }
        if (type instanceof TupleTypeAlternativeContext tuple) {
            return new TypeSyntax("tuple", null, members(tuple.tupleType().fields()));
        }
        if (type instanceof BagTypeContext bag) {
            return new TypeSyntax(
                    "bag",
                    bag.name() == null ? null : bag.name().getText(),
                    bag.tupleType() == null
                            ? List.of()
                            : members(bag.tupleType().fields()));
        }
        return map(((MapTypeAlternativeContext) type).mapType());
    }

    private TypeSyntax map(MapTypeContext map) {
        return new TypeSyntax("map", null, map.type() == null ? List.of() : List.of(unnamed(map.type())));
    }

    private static TypeSyntax simple(SimpleTypeContext type) {
        return new TypeSyntax(type.getText().toLowerCase(Locale.ROOT), null, List.of());
    }
}
