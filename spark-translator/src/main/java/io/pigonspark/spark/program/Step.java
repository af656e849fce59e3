package io.pigonspark.spark.program;

import io.pigonspark.parser.syntax.Operator;
import io.pigonspark.planner.plan.Origin;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.spark.format.Loader;
import io.pigonspark.spark.program.Formula.Slot;
import io.pigonspark.spark.rows.RowOrder;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One step of a Spark program. Unless it says otherwise, a step passes its input's columns on; {@link Demand} tells
 * which of them anything needs. Steps can be shared, so they are tracked by identity.
 */
public sealed interface Step {
    Origin origin();

    <R> R accept(Visitor<R> visitor);

    interface Visitor<R> {
        R scan(Scan scan);

        R members(Members members);

        R select(Select select);

        R filter(Filter filter);

        R explode(Explode explode);

        R sort(Sort sort);

        R limit(Limit limit);

        R distinct(Distinct distinct);

        R aggregate(Aggregate aggregate);

        R join(Join join);

        R union(Union union);

        R cluster(Cluster cluster);

        R perPartition(PerPartition perPartition);

        R keep(Keep keep);
    }

    /** The columns map grows while the program is built, for a row without a schema has any position that is asked for. */
    record Scan(Origin origin, Relation.Load load, Map<Slot, Loader.Column> columns) implements Step {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.scan(this);
        }
    }

    /** The rows of a bag. */
    record Members(Origin origin) implements Step {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.members(this);
        }
    }

    /** Adds columns, each computed from the input's. */
    record Select(Origin origin, Step input, Map<Slot, Formula> computed) implements Step {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.select(this);
        }
    }

    record Filter(Origin origin, Step input, Formula condition) implements Step {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.filter(this);
        }
    }

    record Explode(Origin origin, Step input, Slot array, Slot member) implements Step {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.explode(this);
        }
    }

    /** Nulls sort as the least values. */
    record Sort(Origin origin, Step input, List<SortKey> keys) implements Step {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.sort(this);
        }
    }

    record Limit(Origin origin, Step input, Formula count) implements Step {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.limit(this);
        }
    }

    /** One row for each value of the keys. */
    record Distinct(Origin origin, Step input, List<Slot> keys) implements Step {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.distinct(this);
        }
    }

    /**
     * One row for each value of the keys, in which each merged column sums up that column of the key's rows. Any other column is taken from one of them.
     *
     * @param partial whether rows stay in their partitions, so that a key can have several
     */
    record Aggregate(Origin origin, Step input, List<Slot> keys, Map<Slot, Merge> merges, boolean partial)
            implements Step {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.aggregate(this);
        }
    }

    /** An equi-join, or with no keys a cross join. The two sides share no column. */
    record Join(Origin origin, Side left, Side right, Operator.JoinSide preserved, boolean broadcastsRight)
            implements Step {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.join(this);
        }
    }

    record Union(Origin origin, List<Step> inputs) implements Step {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.union(this);
        }
    }

    /**
     * Brings the rows of each key together, and sorts each partition.
     *
     * @param order if empty, the keys follow each other in any order
     * @param partitions their number, 0 to leave that to Spark, or {@link #AS_IN_PIG}
     */
    record Cluster(Origin origin, Step input, List<SortKey> keys, List<SortKey> order, Spread spread, int partitions)
            implements Step {
        /** As many as Pig would have reducers for the size of the inputs. */
        public static final int AS_IN_PIG = -1;

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.cluster(this);
        }
    }

    /** Runs an operator of ours, which sees the columns that it reads, in that order, and gives its outputs alone. */
    record PerPartition(Origin origin, Step input, List<Slot> reads, List<Slot> outputs, PartitionOperator operator)
            implements Step {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.perPartition(this);
        }
    }

    /** Computes the rows once for all that use them. */
    record Keep(Origin origin, Step input) implements Step {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.keep(this);
        }
    }

    /** How a cluster deals out the keys. */
    enum Spread {
        BY_HASH,
        BY_RANGE,
        /** The one key is the number of the partition. */
        BY_NUMBER,
        /** Every row stays in its partition. */
        IN_PLACE,
        /** All in one partition if the inputs are small. Otherwise nothing is done, not even the sort. */
        ONE_IF_SMALL
    }

    record SortKey(Slot slot, boolean ascending) {
        public RowOrder.Key in(List<Slot> row) {
            return new RowOrder.Key(row.indexOf(slot), slot.type(), ascending);
        }
    }

    /** The sum of a long or a double column, or with {@code first} its value in the first row by a key. Nulls are skipped. */
    record Merge(@Nullable SortKey first) {
        public static final Merge SUM = new Merge(null);
    }

    record Side(Step step, Set<Slot> columns, List<Slot> keys) {}
}
