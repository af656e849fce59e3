package io.pigonspark.spark.format.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.spark.value.ByteSink;
import io.pigonspark.spark.value.RowValues;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;

/** The lines that CSVExcelStorage writes. */
record CsvFormat(CsvOptions options) implements LineFormat {
    private static final Pattern BARE_FEED = Pattern.compile("([^\r])\n");

    @Override
    public Consumer<InternalRow> writer(Schema schema, ByteSink out) {
        return new Writer(options, schema, out);
    }

    private static final class Writer implements Consumer<InternalRow>, RowValues.Visitor {
        private final CsvOptions options;
        private final ByteSink out;
        private final RowValues layout;
        private final FieldTexts texts;
        private List<Field> pendingHeader;
        private boolean lastWasNull;

        Writer(CsvOptions options, Schema schema, ByteSink out) {
            this.options = options;
            this.out = out;
            this.layout = new RowValues(schema);
            this.texts = FieldTexts.asJavaPrints(schema);
            this.pendingHeader =
                    options.header() == CsvOptions.Header.WRITE_OUTPUT_HEADER ? schema.fields() : List.of();
        }

        @Override
        public void accept(InternalRow row) {
            if (!pendingHeader.isEmpty()) {
                addHeader();
            }
            lastWasNull = true;
            layout.forEach(row, this);
            // Pig adds the CR to the last field, so a row that ends in a null has none, nor has the header.
            if (options.lineBreaks() == CsvOptions.LineBreaks.WINDOWS && !lastWasNull) {
                out.add('\r');
            }
        }

        @Override
        public void visit(SpecializedGetters holder, int index, int source, boolean first) {
            if (!first) {
                out.add(options.delimiter());
            }
            lastWasNull = holder.isNullAt(index);
            if (!lastWasNull) {
                addField(texts.of(holder, index, source));
            }
        }

        /** Pig parses the schema again, which names the fields that had no name. */
        private void addHeader() {
            int unnamed = 0;
            for (int i = 0; i < pendingHeader.size(); i++) {
                Field field = pendingHeader.get(i);
                Kind kind = field.type().kind();
                out.add(
                        field.name() != null
                                ? field.name()
                                : (kind.isComplex() ? kind.toString() : "val") + "_" + unnamed++);
                out.add(i + 1 < pendingHeader.size() ? options.delimiter() : '\n');
            }
            pendingHeader = List.of();
        }

        private void addField(byte[] text) {
            boolean quoted = false;
            boolean hasBreak = false;
            for (byte next : text) {
                // Pig looks for the delimiter among characters, where it never finds a byte beyond ASCII.
                quoted |= next == CsvSyntax.QUOTE || (next == options.delimiter() && next >= 0);
                hasBreak |= next == '\n' || next == '\r';
            }
            quoted |= hasBreak && options.multiline() == CsvOptions.Multiline.YES_MULTILINE;
            if (hasBreak && options.lineBreaks() != CsvOptions.LineBreaks.NOCHANGE) {
                out.add(withChosenBreaks(quoted ? quoted(text) : text));
            } else {
                out.add(quoted ? quoted(text) : text);
            }
        }

        private static byte[] quoted(byte[] text) {
            byte[] quoted = new byte[2 * text.length + 2];
            int length = 0;
            quoted[length++] = CsvSyntax.QUOTE;
            for (byte next : text) {
                quoted[length++] = next;
                if (next == CsvSyntax.QUOTE) {
                    quoted[length++] = next;
                }
            }
            quoted[length++] = CsvSyntax.QUOTE;
            return Arrays.copyOf(quoted, length);
        }

        /** An LF gets its CR only if the byte before it was not itself changed, so of a run of them every second does. */
        private byte[] withChosenBreaks(byte[] text) {
            String field = new String(text, ISO_8859_1);
            return (options.lineBreaks() == CsvOptions.LineBreaks.UNIX
                            ? field.replace("\r\n", "\n")
                            : BARE_FEED.matcher(field).replaceAll("$1\r\n"))
                    .getBytes(ISO_8859_1);
        }
    }
}
