package io.pigonspark.planner.plan;

import io.pigonspark.parser.syntax.Operator;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A node of the logical plan. Several aliases can share one, so passes track nodes by identity. */
public sealed interface Relation {
    Origin origin();

    Schema schema();

    List<Relation> inputs();

    <R> R accept(Visitor<R> visitor);

    interface Visitor<R> {
        R load(Load load);

        R members(Members members);

        R project(Project project);

        R explode(Explode explode);

        R filter(Filter filter);

        R order(Order order);

        R rank(Rank rank);

        R limit(Limit limit);

        R distinct(Distinct distinct);

        R group(Group group);

        R join(Join join);

        R union(Union union);

        R stream(Streamed stream);
    }

    record Load(Origin origin, Source source, Schema schema) implements Relation {
        @Override
        public List<Relation> inputs() {
            return List.of();
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.load(this);
        }
    }

    /** The rows of a bag, where the operators of a nested block begin. */
    record Members(Origin origin, Expression bag) implements Relation {
        @Override
        public Schema schema() {
            return ((BagType) bag.type()).schema();
        }

        @Override
        public List<Relation> inputs() {
            return List.of();
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.members(this);
        }
    }

    /** One expression for each of {@link Schema#columns()}. */
    record Project(Origin origin, Relation input, List<Expression> columns, Schema schema) implements Relation {
        public Project {
            columns = List.copyOf(columns);
            if (columns.size() != schema.columns().size()) {
                throw new IllegalArgumentException(columns.size() + " columns for " + schema);
            }
        }

        @Override
        public List<Relation> inputs() {
            return List.of(input);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.project(this);
        }
    }

    /** A row for each member of a bag, with a tuple of the member's columns in its place. A null bag gives one null. */
    record Explode(Origin origin, Relation input, int column) implements Relation {
        @Override
        public Schema schema() {
            List<Type> columns = new ArrayList<>(input.schema().columns());
            columns.set(
                    column,
                    new TupleType(Schema.ofTypes(
                            ((BagType) columns.get(column)).schema().columns())));
            return Schema.ofTypes(columns);
        }

        @Override
        public List<Relation> inputs() {
            return List.of(input);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.explode(this);
        }
    }

    record Filter(Origin origin, Relation input, Expression condition) implements Relation {
        public Filter {
            if (condition.type() != ScalarType.BOOLEAN) {
                throw new IllegalArgumentException("not boolean: " + condition.type());
            }
        }

        @Override
        public Schema schema() {
            return input.schema();
        }

        @Override
        public List<Relation> inputs() {
            return List.of(input);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.filter(this);
        }
    }

    record Order(Origin origin, Relation input, List<SortKey> keys) implements Relation {

        @Override
        public Schema schema() {
            return input.schema();
        }

        @Override
        public List<Relation> inputs() {
            return List.of(input);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.order(this);
        }
    }

    /** The rows in the order of the keys, or with none as they are, with their rank in one more column. */
    record Rank(Origin origin, Relation input, List<SortKey> keys, boolean dense) implements Relation {
        @Override
        public Schema schema() {
            return Schema.ofTypes(Stream.concat(input.schema().columns().stream(), Stream.of(ScalarType.LONG))
                    .toList());
        }

        @Override
        public List<Relation> inputs() {
            return List.of(input);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.rank(this);
        }
    }

    /** The count is a long that reads no column. */
    record Limit(Origin origin, Relation input, Expression count) implements Relation {

        @Override
        public Schema schema() {
            return input.schema();
        }

        @Override
        public List<Relation> inputs() {
            return List.of(input);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.limit(this);
        }
    }

    record Distinct(Origin origin, Relation input) implements Relation {

        @Override
        public Schema schema() {
            return input.schema();
        }

        @Override
        public List<Relation> inputs() {
            return List.of(input);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.distinct(this);
        }
    }

    /**
     * A row for each key, with the key and then one column for each summary. As written, the summaries are the bags of
     * the inputs. With no keys, all rows form one group.
     *
     * @param partial whether each task groups only the rows that it has, so that a key can have several
     */
    record Group(Origin origin, List<Keyed> sides, List<Summary> summaries, Schema schema, boolean partial)
            implements Relation {
        public Group(Origin origin, List<Keyed> sides, List<Summary> summaries, Schema schema) {
            this(origin, sides, summaries, schema, false);
        }

        @Override
        public List<Relation> inputs() {
            return sides.stream().map(Keyed::input).toList();
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.group(this);
        }
    }

    /** The columns of all sides, end to end. With no keys, every combination of rows. */
    record Join(Origin origin, List<Keyed> sides, Operator.JoinSide preserved, boolean replicated) implements Relation {
        @Override
        public Schema schema() {
            return Schema.ofTypes(sides.stream()
                    .flatMap(side -> side.input().schema().columns().stream())
                    .toList());
        }

        @Override
        public List<Relation> inputs() {
            return sides.stream().map(Keyed::input).toList();
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.join(this);
        }
    }

    /** The inputs all have the one schema. */
    record Union(Origin origin, List<Relation> inputs) implements Relation {
        @Override
        public Schema schema() {
            return inputs.get(0).schema();
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.union(this);
        }
    }

    /** What a program prints when it is fed the rows. */
    record Streamed(Origin origin, Relation input, Program program) implements Relation {
        @Override
        public Schema schema() {
            return Schema.open(program.untyped());
        }

        @Override
        public List<Relation> inputs() {
            return List.of(input);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.stream(this);
        }
    }

    record SortKey(Expression value, boolean ascending) {}

    /** An input with its keys, which have the same types on every side. */
    record Keyed(Relation input, List<Expression> keys) {}

    /** A fold over the rows that one side of a group has for a key. */
    record Summary(int side, Expression.Fold fold) {}
}
