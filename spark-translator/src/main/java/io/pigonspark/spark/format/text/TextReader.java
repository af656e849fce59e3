package io.pigonspark.spark.format.text;

import static java.util.Objects.requireNonNull;

import io.pigonspark.spark.exchange.Skimming;
import io.pigonspark.spark.findings.Findings;
import io.pigonspark.spark.format.Loader;
import io.pigonspark.spark.format.Splits;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.unsafe.types.UTF8String;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/** Reads one task's pieces of files, a batch of lines at a time. */
final class TextReader implements PartitionReader<ColumnarBatch> {
    private final Factory factory;

    private final Iterator<Splits.Piece> pieces;
    private final Lines lines = new Lines();
    private final FieldIndex fields;
    private final ColumnarBatch batch;
    private Splits.@Nullable Piece piece;
    private Lines.@Nullable Source source;
    private long records;

    record Factory(
            TextRecords records, List<Loader.Column> columns, Broadcast<SerializableConfiguration> hadoop, Audit audit)
            implements PartitionReaderFactory {
        @Override
        public boolean supportColumnarReads(InputPartition partition) {
            return true;
        }

        @Override
        public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition partition) {
            return new TextReader(this, (Splits.Task) partition);
        }

        @Override
        public PartitionReader<InternalRow> createReader(InputPartition partition) {
            throw new UnsupportedOperationException("text is read in batches");
        }
    }

    private TextReader(Factory factory, Splits.Task task) {
        this.factory = factory;
        factory.audit.findings().readingSplit(factory.audit.records(), task.index());

        // A window's first line could begin inside quotes.
        boolean skims = Skimming.isOn() && !factory.records.options().has(TextOptions.Flag.MULTILINE);
        this.pieces =
                (skims ? task.pieces().stream().flatMap(Splits.Piece::windows).toList() : task.pieces()).iterator();
        int width = 1
                + factory.columns.stream()
                        .mapToInt(Loader.Column::position)
                        .filter(position -> position < FieldVectors.MOST_INDEXED)
                        .max()
                        .orElse(-1);
        this.fields = new FieldIndex(lines, factory.records.options(), width);
        this.batch = new ColumnarBatch(factory.columns.stream()
                .map(column -> FieldVectors.of(column, lines, fields, factory.audit))
                .toArray(ColumnVector[]::new));
    }

    @Override
    public boolean next() {
        try {
            while (source != null || pieces.hasNext()) {
                boolean beginsPiece = source == null;
                if (source == null) {
                    piece = pieces.next();
                    source = open(piece);
                }
                source.fill(lines);
                if (lines.count > 0) {
                    lines.number++;
                    fields.index();
                    audit(beginsPiece ? piece : null);
                    batch.setNumRows(lines.count);
                    records += lines.count;
                    return true;
                }
                source.close();
                source = null;
            }
            return false;
        } catch (IOException e) {
            throw requireNonNull(piece).unreadable(e);
        }
    }

    private void audit(Splits.@Nullable Piece begun) {
        Audit audit = factory.audit;
        if (begun != null) {
            boolean hasFirstLine = begun.start() == 0 && factory.records.header() == null;
            audit.pieceBegins(new Path(begun.file()).toString(), hasFirstLine ? lines.text(0) : UTF8String.EMPTY_UTF8);
        }
        int declared = audit.fields().size();
        for (int line = 0; line < lines.count && declared > 0; line++) {
            int width = fields.width(line);
            if (width != declared) {
                audit.otherWidth(lines, line, width);
            }
        }
    }

    private Lines.Source open(Splits.Piece next) throws IOException {
        Path file = new Path(next.file());
        TextOptions options = factory.records.options();
        String tag = options.has(TextOptions.Flag.TAG_FILE)
                ? file.getName()
                : options.has(TextOptions.Flag.TAG_PATH) ? file.toString() : null;
        fields.tagWith(UTF8String.fromString(tag));
        return factory.records.open(
                next, factory.hadoop.value().value(), start -> factory.audit.unfinished(file, start));
    }

    @Override
    public ColumnarBatch get() {
        return batch;
    }

    @Override
    public void close() throws IOException {
        factory.audit.read(records);
        Findings.doneReading();
        if (source != null) {
            source.close();
        }
    }
}
