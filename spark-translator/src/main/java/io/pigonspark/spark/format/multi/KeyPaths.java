package io.pigonspark.spark.format.multi;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pigonspark.planner.types.Schema;
import io.pigonspark.spark.findings.Diagnosis;
import io.pigonspark.spark.format.text.FieldTexts;
import io.pigonspark.spark.value.DataError;
import io.pigonspark.spark.value.RowValues;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;

/** The files that MultiStorage names after the keys of rows, none of which can lie outside the output. */
final class KeyPaths implements RowValues.Visitor {
    /** The names that would put rows where the commit does not take them. */
    private static final Set<String> NOT_AT_THE_TOP = Set.of("", "_temporary", "_SUCCESS");

    private static final Pattern NOWHERE = Pattern.compile("\\.\\.?|.*[:\\x00].*", Pattern.DOTALL);

    private final RowValues layout;
    private final FieldTexts texts;
    private final int[] positions;
    private final int leastWidth;
    private final String[] values;
    private final String suffix;
    private final DecimalFormat taskNumbers = new DecimalFormat("0,000", DecimalFormatSymbols.getInstance(Locale.ROOT));
    private int width;

    /** With compression, each folder takes the files' {@code suffix} too. */
    KeyPaths(Schema schema, List<Integer> keys, String suffix) {
        this.layout = new RowValues(schema);
        this.texts = FieldTexts.asJavaPrints(schema);
        this.positions = keys.stream().mapToInt(Integer::intValue).toArray();
        this.leastWidth = Collections.max(keys) + 1;
        this.values = new String[positions.length];
        this.suffix = suffix;
    }

    /** The row's key values with slashes between them. One inside a value becomes a dash. */
    String key(InternalRow row) {
        width = 0;
        layout.forEach(row, this);
        if (width < leastWidth) {
            throw new DataError(
                    "MultiStorage's key is $" + (leastWidth - 1) + ", but a row has only "
                            + Diagnosis.count(width, "field"),
                    "positions count from 0");
        }
        return values.length == 1 ? values[0] : String.join("/", values);
    }

    @Override
    public void visit(SpecializedGetters holder, int index, int source, boolean first) {
        for (int key = 0; key < positions.length; key++) {
            if (positions[key] == width) {
                values[key] = holder.isNullAt(index)
                        ? "null"
                        : new String(texts.of(holder, index, source), UTF_8).replace('/', '-');
            }
        }
        width++;
    }

    /** The file of a key and a task, without its suffix. Pig writes the task's number as {@code 0,000}. */
    Path file(Path output, String key, int task) {
        StringBuilder path = new StringBuilder();
        for (String value : key.split("/", -1)) {
            String folder = value + suffix;
            if (NOWHERE.matcher(folder).matches() || (path.length() == 0 && NOT_AT_THE_TOP.contains(folder))) {
                throw new DataError(
                        "MultiStorage cannot name a folder after the key " + DataError.quote(value),
                        "FILTER out such rows, or change the key with REPLACE");
            }
            path.append(folder).append('/');
        }
        return new Path(output, path + key.replace('/', '-') + "-" + taskNumbers.format(task));
    }
}
