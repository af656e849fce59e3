package io.pigonspark.parser.syntax;

import io.pigonspark.parser.source.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Whatever gives a relation, or in a nested block a bag. */
public sealed interface Operator {
    Span span();

    <R> R accept(Visitor<R> visitor);

    interface Visitor<R> {
        R alias(Alias alias);

        R previous(Previous previous);

        R value(Value value);

        R parallel(Parallel parallel);

        R load(Load load);

        R filter(Filter filter);

        R foreach(Foreach foreach);

        R group(Group group);

        R cube(Cube cube);

        R join(Join join);

        R cross(Cross cross);

        R union(Union union);

        R distinct(Distinct distinct);

        R order(Order order);

        R rank(Rank rank);

        R limit(Limit limit);

        R sample(Sample sample);

        R stream(Stream stream);

        R nativeJob(Native nativeJob);
    }

    record Alias(Span span, String name) implements Operator {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.alias(this);
        }
    }

    /** {@code @}. */
    record Previous(Span span) implements Operator {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.previous(this);
        }
    }

    /** An expression in a nested block: an operator's input, or the right side of an assignment. */
    record Value(Span span, Term term) implements Operator {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.value(this);
        }
    }

    record Parallel(Span span, Operator operator, int partitions) implements Operator {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.parallel(this);
        }
    }

    record Load(Span span, Location location, @Nullable FunctionSpec loader, List<TypeSyntax.Member> schema)
            implements Operator {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.load(this);
        }
    }

    record Filter(Span span, Operator input, Term condition) implements Operator {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.filter(this);
        }
    }

    record Foreach(Span span, Operator input, List<Nested> block, List<Item> items) implements Operator {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.foreach(this);
        }
    }

    record Group(
            Span span,
            List<Keyed> inputs,
            @Nullable String hint,
            @Nullable String partitioner) implements Operator {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.group(this);
        }
    }

    record Cube(Span span, Operator input, List<Dimensions> dimensions) implements Operator {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.cube(this);
        }
    }

    record Join(
            Span span,
            List<Keyed> inputs,
            JoinSide preserved,
            @Nullable String hint,
            @Nullable String partitioner) implements Operator {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.join(this);
        }
    }

    record Cross(Span span, List<Operator> inputs, @Nullable String partitioner) implements Operator {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.cross(this);
        }
    }

    record Union(Span span, List<Operator> inputs, boolean onSchema) implements Operator {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.union(this);
        }
    }

    record Distinct(Span span, Operator input, @Nullable String partitioner) implements Operator {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.distinct(this);
        }
    }

    record Order(
            Span span,
            Operator input,
            List<Sorted> keys,
            @Nullable FunctionSpec comparator) implements Operator {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.order(this);
        }
    }

    record Rank(Span span, Operator input, List<Sorted> keys, boolean dense) implements Operator {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.rank(this);
        }
    }

    record Limit(Span span, Operator input, Term count) implements Operator {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.limit(this);
        }
    }

    record Sample(Span span, Operator input, Term fraction) implements Operator {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.sample(this);
        }
    }

    /** STREAM through the text of a command, or through one that DEFINE named. */
    record Stream(Span span, Operator input, String command, boolean defined, List<TypeSyntax.Member> schema)
            implements Operator {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.stream(this);
        }
    }

    record Native(
            Span span,
            String jar,
            List<String> files,
            Statement.Store store,
            Load load,
            @Nullable String arguments) implements Operator {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.nativeJob(this);
        }
    }

    record Nested(String alias, Operator operator) {}

    record Item(Span span, Term term, boolean flatten, List<TypeSyntax.Member> schema) {}

    /** An input of GROUP or JOIN. GROUP ALL has no keys. */
    record Keyed(Operator input, List<Term> keys, boolean inner) {}

    record Dimensions(boolean rollup, List<Term> terms) {}

    record Sorted(Term term, boolean ascending) {}

    /** The inputs of a join whose unmatched rows are kept. */
    enum JoinSide {
        NEITHER,
        LEFT,
        RIGHT,
        BOTH
    }
}
