package io.pigonspark.planner.analysis;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.TypeSyntax;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.Loose;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.SchemaText;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.TypeRules;
import io.pigonspark.planner.types.Untyped;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the types written in AS clauses and casts into the types of the values that they are applied to. */
public final class Declarations {
    private Declarations() {}

    /** The schema of an AS clause over untyped values. */
    public static Schema schema(List<TypeSyntax.Member> members, Untyped values) {
        return apply(members, Schema.open(values), true, true);
    }

    /** The fields of an AS clause over those of a schema. */
    static List<Field> fields(List<TypeSyntax.Member> members, Schema actual) {
        return apply(members, actual, true, true).fields();
    }

    /** A cast, which Pig allows between more types than AS, and in which no field has a name. */
    static Type cast(Span span, TypeSyntax declared, Type actual) {
        if (kind(declared) == Kind.BYTEARRAY && !(actual instanceof Untyped)) {
            throw cannotCast(span, actual, Kind.BYTEARRAY);
        }
        return apply(span, declared, actual, false);
    }

    /** What an untyped value becomes when it is needed as a {@code kind}. */
    public static Type implied(Kind kind, Untyped value) {
        if (value.actual().kind() == kind) {
            return value.actual();
        }
        return switch (kind) {
            case BYTEARRAY -> value;
            case TUPLE -> TupleType.open(inside(value));
            case BAG -> new BagType(Schema.open(inside(value)));
            case MAP -> new MapType(inside(value));
            case BOOLEAN, INT, LONG, FLOAT, DOUBLE, BIGINTEGER, BIGDECIMAL, DATETIME, CHARARRAY -> ScalarType.of(kind);
        };
    }

    /** Whether a member declares a type anywhere, so that Pig casts to it. Names alone convert nothing. */
    static boolean hasType(TypeSyntax.Member member) {
        TypeSyntax type = member.type();
        return type != null
                && kind(type) != Kind.BYTEARRAY
                && (!kind(type).isComplex() || type.members().stream().anyMatch(Declarations::hasType));
    }

    private static Untyped inside(Untyped value) {
        return value instanceof Untyped.LoaderBytes || value instanceof Untyped.Foreign ? value : Untyped.DYNAMIC;
    }

    private static Kind kind(TypeSyntax type) {
        return Kind.valueOf(type.keyword().toUpperCase(Locale.ROOT));
    }

    private static Type apply(Span span, @Nullable TypeSyntax declared, Type actual, boolean named) {
        if (declared == null || kind(declared) == Kind.BYTEARRAY) {
            // A name makes bytearrays of the members of a TOBAG of mixed types.
            return actual instanceof BagType bag && bag.schema().columns().equals(List.of(Loose.MIXED))
                    ? new BagType(Schema.ofTypes(List.of(Untyped.DYNAMIC)))
                    : actual;
        }
        Kind kind = kind(declared);
        if (!TypeRules.isCastable(actual.kind(), kind)) {
            throw cannotCast(span, actual, kind);
        }
        if (!kind.isComplex()) {
            return actual.kind() == kind ? actual : ScalarType.of(kind);
        }
        Type shaped = Loose.settled(actual) instanceof Untyped untyped ? implied(kind, untyped) : actual;
        List<TypeSyntax.Member> members = declared.members();
        if (members.isEmpty()) {
            return shaped;
        }
        if (shaped instanceof MapType map) {
            return new MapType(apply(span, members.get(0).type(), map.value(), named));
        }
        boolean parsed = actual instanceof Untyped.LoaderBytes || !named;
        return shaped instanceof BagType bag
                ? new BagType(apply(members, bag.schema(), named, parsed), declared.innerName(), true)
                : new TupleType(apply(members, ((TupleType) shaped).schema(), named, parsed));
    }

    private static Schema apply(List<TypeSyntax.Member> members, Schema actual, boolean named, boolean exact) {
        if (!actual.isOpen() && actual.fields().size() != members.size()) {
            throw new ScriptError(
                    ErrorCode.SCHEMA,
                    members.get(0).span(),
                    members.size() + " declared for the " + actual.fields().size() + " fields of "
                            + SchemaText.of(new TupleType(actual)),
                    "declare each field, no more and no fewer");
        }
        List<Field> fields = new ArrayList<>();
        Set<String> names = new HashSet<>();
        int unnamed = 0;
        for (TypeSyntax.Member member : members) {
            Type type = apply(member.span(), member.type(), actual.typeAt(fields.size()), named);
            String name = member.name();
            if (name == null && named) {
                name = (type.kind().isComplex() ? type.kind().toString() : "val") + "_" + unnamed++;
            }
            if (name != null && !names.add(name)) {
                throw new ScriptError(ErrorCode.SCHEMA, member.span(), "two fields are named `" + name + "`");
            }
            fields.add(new Field(
                    name,
                    type,
                    hasType(member) || type.kind().isComplex()
                            ? type.kind()
                            : actual.fieldAt(fields.size()).presumed()));
        }
        if (exact || members.stream().anyMatch(Declarations::hasType)) {
            return Schema.of(fields);
        }
        return actual.element() != null
                ? Schema.over(fields, actual.element())
                : new Schema(fields, null, actual.runs());
    }

    private static ScriptError cannotCast(Span span, Type from, Kind to) {
        String hint = to == Kind.DATETIME
                ? "use ToDate"
                : from.kind() == Kind.DATETIME ? "use ToString or ToMilliSeconds" : null;
        return new ScriptError(ErrorCode.TYPE, span, "cannot cast " + SchemaText.of(from) + " to " + to, hint);
    }
}
