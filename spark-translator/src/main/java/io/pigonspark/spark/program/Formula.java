package io.pigonspark.spark.program;

import io.pigonspark.planner.plan.Origin;
import io.pigonspark.spark.kernel.Kernel;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** A column expression of a Spark program. */
public sealed interface Formula {
    <R> R accept(Visitor<R> visitor);

    interface Visitor<R> {
        R slot(Slot slot);

        R literal(Literal literal);

        R nativeCall(Native nativeCall);

        R cast(Cast cast);

        R structMember(StructMember structMember);

        R kernelCall(KernelCall kernelCall);

        R overBag(OverBag overBag);

        R subquery(Subquery subquery);
    }

    /** A column. Its name is unique in its program. */
    record Slot(String name, DataType type) implements Formula {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.slot(this);
        }
    }

    /** A null of any type, or a Boolean, a Number, a String or bytes. */
    record Literal(@Nullable Object value, DataType type) implements Formula {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.literal(this);
        }
    }

    record Native(SparkFunction function, List<Formula> arguments) implements Formula {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.nativeCall(this);
        }
    }

    record Cast(Formula value, DataType type) implements Formula {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.cast(this);
        }
    }

    record StructMember(Formula struct, int index) implements Formula {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.structMember(this);
        }
    }

    record KernelCall(Origin origin, Kernel kernel, List<Formula> arguments, DataType type) implements Formula {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.kernelCall(this);
        }
    }

    /** Runs a nested program on an array, whose structs have the program's input columns. */
    record OverBag(NestedProgram program, List<Slot> members, Formula bag, boolean keepsNull) implements Formula {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.overBag(this);
        }
    }

    /** The value in a step's only row, or null if it has none. The advice is for when it has more. */
    record Subquery(Origin origin, Step step, Slot slot, String advice) implements Formula {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.subquery(this);
        }
    }

    static Formula of(int value) {
        return new Literal(value, DataTypes.IntegerType);
    }

    static Formula call(Origin origin, Kernel kernel, DataType type, Formula... arguments) {
        return new KernelCall(origin, kernel, List.of(arguments), type);
    }

    /** The direct parts that are computed from this formula's own row. */
    default List<Formula> parts() {
        return accept(new Visitor<>() {
            @Override
            public List<Formula> slot(Slot slot) {
                return List.of();
            }

            @Override
            public List<Formula> literal(Literal literal) {
                return List.of();
            }

            @Override
            public List<Formula> nativeCall(Native call) {
                return call.arguments;
            }

            @Override
            public List<Formula> cast(Cast cast) {
                return List.of(cast.value);
            }

            @Override
            public List<Formula> structMember(StructMember member) {
                return List.of(member.struct);
            }

            @Override
            public List<Formula> kernelCall(KernelCall call) {
                return call.arguments;
            }

            @Override
            public List<Formula> overBag(OverBag over) {
                return List.of(over.bag);
            }

            @Override
            public List<Formula> subquery(Subquery subquery) {
                return List.of();
            }
        });
    }

    /** This formula and all of its parts. */
    default List<Formula> flattened() {
        List<Formula> all = new ArrayList<>(List.of(this));
        for (int i = 0; i < all.size(); i++) {
            all.addAll(all.get(i).parts());
        }
        return all;
    }
}
