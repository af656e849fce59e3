package io.pigonspark.spark.session;

import java.util.Optional;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.sources.And;
import org.apache.spark.sql.sources.EqualNullSafe;
import org.apache.spark.sql.sources.EqualTo;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.sources.GreaterThan;
import org.apache.spark.sql.sources.GreaterThanOrEqual;
import org.apache.spark.sql.sources.IsNotNull;
import org.apache.spark.sql.sources.IsNull;
import org.apache.spark.sql.sources.LessThan;
import org.apache.spark.sql.sources.LessThanOrEqual;
import org.apache.spark.sql.sources.Not;
import org.apache.spark.sql.sources.Or;
import org.apache.spark.sql.sources.StringEndsWith;
import org.apache.spark.sql.sources.StringStartsWith;
import org.jspecify.annotations.Nullable;

/** Turns the conditions that Spark offers a data source back into columns. */
final class SourceFilters {
    private SourceFilters() {}

    /** Nothing for a kind that this does not know. */
    static Optional<Column> toColumn(Filter filter) {
        if (filter instanceof And both) {
            return toColumn(both.left()).flatMap(left -> toColumn(both.right()).map(left::and));
        }
        if (filter instanceof Or either) {
            return toColumn(either.left())
                    .flatMap(left -> toColumn(either.right()).map(left::or));
        }
        if (filter instanceof Not not) {
            return toColumn(not.child()).map(functions::not);
        }
        return filter.references().length == 1
                ? Optional.ofNullable(test(filter, functions.col(filter.references()[0])))
                : Optional.empty();
    }

    private static @Nullable Column test(Filter filter, Column column) {
        if (filter instanceof IsNull || filter instanceof IsNotNull) {
            return filter instanceof IsNull ? column.isNull() : column.isNotNull();
        }
        if (filter instanceof EqualTo equal) {
            return column.equalTo(equal.value());
        }
        if (filter instanceof EqualNullSafe equal) {
            return column.eqNullSafe(equal.value());
        }
        if (filter instanceof GreaterThan greater) {
            return column.gt(greater.value());
        }
        if (filter instanceof GreaterThanOrEqual greater) {
            return column.geq(greater.value());
        }
        if (filter instanceof LessThan less) {
            return column.lt(less.value());
        }
        if (filter instanceof LessThanOrEqual less) {
            return column.leq(less.value());
        }
        if (filter instanceof StringStartsWith starts) {
            return column.startsWith(starts.value());
        }
        return filter instanceof StringEndsWith ends ? column.endsWith(ends.value()) : null;
    }
}
