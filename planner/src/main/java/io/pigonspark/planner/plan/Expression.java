package io.pigonspark.planner.plan;

import io.pigonspark.planner.types.Type;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A typed value, computed from the columns of one row. */
public sealed interface Expression {
    Type type();

    <R> R accept(Visitor<R> visitor);

    interface Visitor<R> {
        R column(Column column);

        R constant(Constant constant);

        R cast(Cast cast);

        R apply(Apply apply);

        R member(Member member);

        R call(Call call);

        R fold(Fold fold);

        R scalar(Scalar scalar);
    }

    /** One of {@link Schema#columns()}. */
    record Column(int index, Type type) implements Expression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.column(this);
        }
    }

    record Constant(@Nullable Object value, Type type) implements Expression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.constant(this);
        }
    }

    /** One of Pig's casts, or a change of representation. */
    record Cast(Expression operand, Type type) implements Expression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.cast(this);
        }
    }

    record Apply(Operation operation, List<Expression> operands, Type type) implements Expression {
        public Apply {
            operands = List.copyOf(operands);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.apply(this);
        }
    }

    /** A column of a closed tuple, or a position of an open one, which is null past its end. */
    record Member(Expression tuple, int index, Type type) implements Expression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.member(this);
        }
    }

    record Call(String name, Implementation implementation, List<Expression> arguments, Type type)
            implements Expression {
        public Call {
            arguments = List.copyOf(arguments);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.call(this);
        }
    }

    /**
     * A bag, passed through nested operators and reduced to one value.
     *
     * @param rows a chain of operators that begins with {@link Relation.Members}
     * @param function what {@link Reduction#CALL} calls
     * @param keepsNull whether a null bag gives null, and is not taken as empty
     */
    record Fold(
            Relation rows, Reduction reduction, @Nullable BagFunction function, boolean keepsNull, Type type)
            implements Expression {
        public Fold {
            if ((reduction == Reduction.CALL) != (function != null)) {
                throw new IllegalArgumentException(reduction + " with " + function);
            }
        }

        public Fold(Relation rows, Reduction reduction, boolean keepsNull, Type type) {
            this(rows, reduction, null, keepsNull, type);
        }

        /** The nested operators that the bag goes through, the last one first. */
        public List<Relation> operators() {
            return Stream.iterate(
                            rows,
                            step -> !(step instanceof Relation.Members),
                            step -> step.inputs().get(0))
                    .toList();
        }

        public Expression bag() {
            Relation step = rows;
            while (!(step instanceof Relation.Members)) {
                step = step.inputs().get(0);
            }
            return ((Relation.Members) step).bag();
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.fold(this);
        }
    }

    /** The one column of a relation of at most one row. The advice is for when it has more. */
    record Scalar(Relation relation, Type type, String advice) implements Expression {
        // A plan is a graph, which must not be compared as a tree.
        @Override
        @SuppressWarnings("ReferenceEquality")
        public boolean equals(Object other) {
            return other instanceof Scalar scalar && scalar.relation == relation;
        }

        @Override
        public int hashCode() {
            return System.identityHashCode(relation);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.scalar(this);
        }
    }

    /** The code behind a function, which only the engine looks into. */
    interface Implementation {
        /** False if two calls on the same arguments can differ. */
        boolean isRepeatable();

        /** Whether it is the user's own, which can fail on any row and can remember the rows before. */
        default boolean isUsers() {
            return false;
        }
    }

    /** A function of the user's that takes the rows of one bag as they come. */
    interface BagFunction extends Implementation {
        String name();

        /** The two steps that give the same value, if the function has them. */
        Optional<Stages> stages();
    }

    /**
     * One function that sums up any part of a bag as bytes, and one that makes the result of a bag of those.
     *
     * @param whole both in one call
     */
    record Stages(BagFunction partial, BagFunction last, BagFunction whole) {}

    static Expression apply(Operation operation, Type type, Expression... operands) {
        return new Apply(operation, List.of(operands), type);
    }

    static Expression nullOf(Type type) {
        return new Constant(null, type);
    }

    default Expression castTo(Type target) {
        if (type().equals(target)) {
            return this;
        }
        return this instanceof Constant constant && constant.value() == null ? nullOf(target) : new Cast(this, target);
    }
}
