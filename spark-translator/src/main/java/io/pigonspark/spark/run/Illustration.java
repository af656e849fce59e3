package io.pigonspark.spark.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.types.SchemaText;
import io.pigonspark.spark.value.ByteSink;
import io.pigonspark.spark.value.TextFormatter;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;

/**
 * ILLUSTRATE: a few rows of the result, and at each step the rows that led to them. All are real, and computed from the
 * first rows of each input.
 */
final class Illustration {
    private static final int FOLLOWED = 2;
    private static final int SHOWN = 4;
    private static final int WIDTH = 160;

    private final Function<Relation, JavaRDD<InternalRow>> tracedRows;
    private final Set<String> chosen = new HashSet<>();

    /** Each row of {@code tracedRows} has its trace after its columns. */
    Illustration(Function<Relation, JavaRDD<InternalRow>> tracedRows) {
        this.tracedRows = tracedRows;
    }

    String of(List<Relation> statements) {
        // From the result backwards, a step that the rows chosen so far do not reach gets rows of its own.
        for (int i = statements.size() - 1; i >= 0; i--) {
            Relation step = statements.get(i);
            if (chosenRows(step).isEmpty()) {
                tracedRows.apply(step).map(Illustration::trace).take(FOLLOWED).forEach(chosen::addAll);
            }
        }
        return statements.stream().map(this::table).collect(Collectors.joining("\n"));
    }

    private JavaRDD<InternalRow> chosenRows(Relation step) {
        Set<String> names = Set.copyOf(chosen);
        return tracedRows.apply(step).filter(row -> names.containsAll(trace(row)));
    }

    private static List<String> trace(InternalRow row) {
        ArrayData entries = row.getArray(row.numFields() - 1);
        return IntStream.range(0, entries.numElements())
                .mapToObj(i -> entries.getStruct(i, 1).getString(0))
                .toList();
    }

    private String table(Relation step) {
        String alias = step.origin().alias();
        String name = alias.startsWith("1-") ? "(line " + step.origin().span().line() + ")" : alias;
        StringBuilder text = new StringBuilder(
                        step.schema().isOpen() ? name + ": no schema" : SchemaText.describe(name, step.schema()))
                .append('\n');
        List<InternalRow> rows = chosenRows(step).map(InternalRow::copy).take(SHOWN);
        for (InternalRow row : rows) {
            ByteSink bytes = new ByteSink();
            new TextFormatter(bytes, true).tuple(step.schema()).accept(row);
            String line = new String(bytes.toArray(), UTF_8);
            text.append("    ")
                    .append(line.length() > WIDTH ? line.substring(0, WIDTH) + "..." : line)
                    .append('\n');
        }
        return rows.isEmpty() ? text + "    none of the sampled rows gets here\n" : text.toString();
    }
}
