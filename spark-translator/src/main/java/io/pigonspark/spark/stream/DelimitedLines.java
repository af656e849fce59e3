package io.pigonspark.spark.stream;

import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.planner.analysis.Catalog;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.format.text.TextOptions;
import io.pigonspark.spark.kernel.CallSite;
import io.pigonspark.spark.value.ByteSink;
import io.pigonspark.spark.value.TextFormatter;
import io.pigonspark.spark.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.unsafe.types.UTF8String;

/** PigStreaming: a line for each row, as PigStorage has it. */
public record DelimitedLines(byte delimiter) implements LineWriter, LineParser {
    public static final String CLASS_NAME = Catalog.BUILT_IN + "PigStreaming";
    public static final DelimitedLines TABS = new DelimitedLines((byte) '\t');

    public static DelimitedLines of(FunctionSpec spec) {
        return new DelimitedLines(TextOptions.pigStorage(spec).delimiter());
    }

    @Override
    public Consumer<InternalRow> open(Schema schema, ByteSink out, CallSite site) {
        return new TextFormatter(out, false).row(schema, delimiter).andThen(row -> out.add('\n'));
    }

    @Override
    public Untyped untyped() {
        return Untyped.TEXT;
    }

    @Override
    public Function<byte[], ArrayData> open(CallSite site) {
        return line -> {
            List<UTF8String> fields = new ArrayList<>();
            int start = 0;
            for (int i = 0; i <= line.length; i++) {
                if (i == line.length || line[i] == delimiter) {
                    fields.add(i == start ? null : UTF8String.fromBytes(line, start, i - start));
                    start = i + 1;
                }
            }
            return Values.array(fields);
        };
    }
}
