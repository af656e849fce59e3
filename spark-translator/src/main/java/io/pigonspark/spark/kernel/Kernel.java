package io.pigonspark.spark.kernel;

import static java.util.Objects.requireNonNull;

import io.pigonspark.spark.value.DataError;
import java.util.Arrays;
import org.apache.spark.sql.connector.catalog.functions.BoundFunction;
import org.apache.spark.sql.connector.catalog.functions.ScalarFunction;
import org.apache.spark.sql.connector.catalog.functions.UnboundFunction;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;

/**
 * A Java method that Spark calls from its generated code. A subclass is public and declares {@code invoke} over
 * Spark's internal values. Spark itself answers null for a null number; any other null reaches the method.
 *
 * <p>Each call site has an instance, and each task a copy, so transient fields can cache freely.
 */
public abstract class Kernel implements UnboundFunction, ScalarFunction<Object> {
    private DataType[] inputTypes = {};
    private DataType resultType = DataTypes.NullType;
    private @Nullable CallSite site;
    private boolean repeatable = true;

    /** Tells the kernel where it stands, before Spark sees it. */
    public final void attach(DataType result, CallSite callSite) {
        resultType = result;
        site = callSite;
    }

    /** Keeps Catalyst from folding, copying or moving the call. */
    public final Kernel pinned() {
        repeatable = false;
        return this;
    }

    protected final CallSite site() {
        return requireNonNull(site);
    }

    protected final DateTimeZone zone() {
        return site().zone();
    }

    protected final DataError failure(String message, @Nullable String hint) {
        return located(new DataError(message, hint));
    }

    protected final DataError located(DataError error) {
        return error.at(site().number());
    }

    @Override
    public final BoundFunction bind(StructType arguments) {
        inputTypes =
                Arrays.stream(arguments.fields()).map(StructField::dataType).toArray(DataType[]::new);
        return this;
    }

    @Override
    public final DataType[] inputTypes() {
        return inputTypes;
    }

    @Override
    public final DataType resultType() {
        return resultType;
    }

    @Override
    public final boolean isDeterministic() {
        return repeatable;
    }

    @Override
    public String name() {
        return getClass().getSimpleName();
    }

    @Override
    public final String canonicalName() {
        return "pig." + name();
    }

    @Override
    public final String description() {
        return name();
    }

    @Override
    public final String toString() {
        return canonicalName();
    }
}
