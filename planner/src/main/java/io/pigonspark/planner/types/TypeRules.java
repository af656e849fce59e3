package io.pigonspark.planner.types;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pig's rules for which types convert to which, and for the type in which two others meet. */
public final class TypeRules {
    private TypeRules() {}

    public static boolean isCastable(Kind from, Kind to) {
        boolean fromSimple = from.isNumber() || from == Kind.BOOLEAN || from == Kind.CHARARRAY;
        boolean toSimple = to.isNumber() || to == Kind.BOOLEAN || to == Kind.CHARARRAY;
        return from == to || from == Kind.BYTEARRAY || (fromSimple && toSimple);
    }

    /** The type of two keys, or of two fields of a UNION: numbers widen, and an untyped side takes the other's type. */
    public static Optional<Type> merge(Type a, Type b) {
        if (a instanceof Loose || b instanceof Loose) {
            return merge(Loose.settled(a), Loose.settled(b)).map(type -> a.kind() == b.kind() ? new Loose(type) : type);
        }
        if (a.kind().isNumber() && b.kind().isNumber()) {
            return Optional.of(a.kind().compareTo(b.kind()) >= 0 ? a : b);
        }
        if (a.kind() == b.kind()) {
            return Optional.of(unify(a, b, false));
        }
        return a instanceof Untyped ? Optional.of(b) : b instanceof Untyped ? Optional.of(a) : Optional.empty();
    }

    /**
     * A type that holds the values of both unchanged, for Pig converts nothing inside a tuple, bag or map.
     *
     * @param keepsFields whether members of different types become untyped, or cost the whole its schema as in a UNION
     */
    public static Type unify(Type a, Type b, boolean keepsFields) {
        if (a.equals(b) || b.equals(Untyped.NULL)) {
            return a;
        }
        if ((a instanceof Loose || b instanceof Loose) && a.kind() == b.kind() && a.kind() != Kind.BYTEARRAY) {
            return new Loose(unify(Loose.settled(a), Loose.settled(b), keepsFields));
        }
        if (a instanceof TupleType left && b instanceof TupleType right) {
            return new TupleType(unify(left.schema(), right.schema(), keepsFields));
        }
        if (a instanceof BagType left && b instanceof BagType right) {
            return new BagType(
                    unify(left.schema(), right.schema(), keepsFields), left.tupleName(), left.declaresTuple());
        }
        if (a instanceof MapType left && b instanceof MapType right) {
            return new MapType(unify(left.value(), right.value(), keepsFields));
        }
        return Untyped.holding(List.of(a, b));
    }

    private static Schema unify(Schema a, Schema b, boolean keepsFields) {
        Untyped element = Untyped.holding(
                Stream.concat(a.valueTypes().stream(), b.valueTypes().stream()).toList());
        if (!a.isOpen() && b.isOpen() && keepsFields) {
            return Schema.over(a.fields(), element);
        }
        if (a.isOpen() || b.isOpen() || a.fields().size() != b.fields().size()) {
            return Schema.open(element);
        }
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < a.fields().size(); i++) {
            Field left = a.fields().get(i);
            Field right = b.fields().get(i);
            if (left.type().kind() != right.type().kind() && !keepsFields) {
                return Schema.open(element);
            }
            fields.add(new Field(
                    keepsFields ? left.name() : mergeNames(left.name(), right.name()),
                    unify(left.type(), right.type(), keepsFields)));
        }
        return a.runs().isEmpty() && b.runs().isEmpty() ? Schema.of(fields) : Schema.over(fields, element);
    }

    /** The first name, unless the second is the same without a prefix. */
    public static @Nullable String mergeNames(@Nullable String first, @Nullable String second) {
        return first == null || (second != null && first.endsWith("::" + second)) ? second : first;
    }
}
