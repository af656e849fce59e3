package io.pigonspark.spark.lowering;

import io.pigonspark.planner.plan.Origin;
import io.pigonspark.planner.plan.Reduction;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.spark.program.Formula;
import io.pigonspark.spark.program.Formula.Slot;
import io.pigonspark.spark.program.NestedProgram;
import io.pigonspark.spark.program.SparkFunction;
import io.pigonspark.spark.program.Step;
import io.pigonspark.spark.value.SparkTypes;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** For ILLUSTRATE: reads only the first rows of each LOAD, and has every row carry the loaded rows that it came from. */
public final class Tracing {
    private static final DataType ENTRY = SparkTypes.struct(List.of(DataTypes.StringType));

    /** An array of structs, each of which names one loaded row. */
    public static final Slot TRACE = new Slot("trace", DataTypes.createArrayType(ENTRY));

    private static final int TRACED_MEMBERS = 2;
    private static final long SAMPLED_ROWS = 20_000;

    private Tracing() {}

    static Lowered load(Workbench bench) {
        Formula load = new Formula.Literal(
                bench.translator().slots().fresh("load", ENTRY).name() + ":", DataTypes.StringType);
        Formula name =
                SparkFunction.CONCAT.of(load, new Formula.Cast(SparkFunction.ROW_POSITION.of(), DataTypes.StringType));
        bench.assign(TRACE, SparkFunction.ARRAY.of(SparkFunction.STRUCT.of(name)));
        return bench.rows()
                .then(new Step.Limit(
                        bench.origin(), bench.step(), new Formula.Literal(SAMPLED_ROWS, DataTypes.LongType)))
                .costly(true);
    }

    /** The traces of the first members of a bag, as one trace. */
    static NestedProgram ofBag(Slots slots, Origin origin) {
        Step.Members members = new Step.Members(origin);
        Slot entry = slots.fresh("entry", ENTRY);
        Slot name = slots.fresh("name", DataTypes.StringType);
        Step entries =
                new Step.Explode(origin, new Step.Limit(origin, members, Formula.of(TRACED_MEMBERS)), TRACE, entry);
        Step names = new Step.Select(origin, entries, Map.of(name, new Formula.StructMember(entry, 0)));
        return new NestedProgram(
                members, names, List.of(name), Reduction.COLLECT, null, ScalarType.CHARARRAY, TRACE.type(), true);
    }

    /** Gives the rows the traces of all their parts, any of which may be null. */
    static Lowered merged(Translator translator, Lowered rows, List<Slot> traces) {
        Workbench bench = new Workbench(translator, rows.step().origin(), rows);
        Formula none = new Formula.Cast(SparkFunction.ARRAY.of(), TRACE.type());
        bench.assign(
                TRACE,
                SparkFunction.CONCAT.of(traces.stream()
                        .map(trace -> SparkFunction.COALESCE.of(trace, none))
                        .toList()));
        return rows.then(bench.step());
    }
}
