package io.pigonspark.parser.syntax;

import io.pigonspark.parser.source.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression as written. IN and CASE arrive as the comparisons and conditionals that Pig reads them as. */
public sealed interface Term {
    Span span();

    <R> R accept(Visitor<R> visitor);

    interface Visitor<R> {
        R literal(Literal literal);

        R name(Name name);

        R position(Position position);

        R range(Range range);

        R unary(Unary unary);

        R binary(Binary binary);

        R conditional(Conditional conditional);

        R cast(Cast cast);

        R call(Call call);

        R invocation(Invocation invocation);

        R dereference(Dereference dereference);

        R lookup(Lookup lookup);

        R constructor(Constructor constructor);
    }

    /** A null, Boolean, String, or the Number class of the literal's type. */
    record Literal(Span span, @Nullable Object value) implements Term {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.literal(this);
        }
    }

    /** A field or alias. Inside a macro, {@code renamed} is the name after the macro's own aliases were renamed. */
    record Name(Span span, String written, String renamed) implements Term {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.name(this);
        }
    }

    record Position(Span span, int index) implements Term {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.position(this);
        }
    }

    /** {@code from..to}; with both ends open it is {@code *}. */
    record Range(Span span, @Nullable Term from, @Nullable Term to) implements Term {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.range(this);
        }
    }

    record Unary(Span span, UnaryOperation operation, Term operand) implements Term {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.unary(this);
        }
    }

    record Binary(Span span, BinaryOperation operation, Term left, Term right) implements Term {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.binary(this);
        }
    }

    record Conditional(Span span, Term condition, Term whenTrue, Term whenFalse) implements Term {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.conditional(this);
        }
    }

    record Cast(Span span, TypeSyntax type, Term operand) implements Term {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.cast(this);
        }
    }

    record Call(Span span, String function, List<Term> arguments) implements Term {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.call(this);
        }
    }

    /** {@code INVOKE}: a static Java method, or a method of the receiver. */
    record Invocation(Span span, @Nullable Term receiver, String method, List<Term> arguments) implements Term {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.invocation(this);
        }
    }

    /** {@code t.x} or {@code b.(x, y)}. */
    record Dereference(Span span, Term operand, List<Term> columns) implements Term {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.dereference(this);
        }
    }

    record Lookup(Span span, Term map, @Nullable String key) implements Term {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.lookup(this);
        }
    }

    /** Brackets around values. Pig types a constant differently from one built of fields. */
    record Constructor(Span span, Bracket bracket, List<Term> arguments, boolean constant) implements Term {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.constructor(this);
        }
    }

    enum Bracket {
        TUPLE,
        BAG,
        MAP
    }

    enum UnaryOperation {
        NEGATE,
        NOT,
        IS_NULL
    }

    enum BinaryOperation {
        ADD,
        SUBTRACT,
        MULTIPLY,
        DIVIDE,
        MODULO,
        EQUAL,
        NOT_EQUAL,
        LESS,
        LESS_OR_EQUAL,
        GREATER,
        GREATER_OR_EQUAL,
        MATCHES,
        AND,
        OR
    }
}
