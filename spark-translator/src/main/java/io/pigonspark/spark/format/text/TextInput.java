package io.pigonspark.spark.format.text;

import io.pigonspark.planner.plan.Relation;
import io.pigonspark.spark.format.Loader;
import io.pigonspark.spark.format.Splits;
import io.pigonspark.spark.session.Session;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.connector.read.SupportsReportStatistics;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.apache.spark.util.SerializableConfiguration;

/** Text files as a table of Spark's DataSource V2. */
final class TextInput implements Loader.Input {
    /** What compressed text is taken to grow by, so that Spark does not broadcast too much. */
    private static final int EXPANSION = 5;

    private static final Pattern COMPRESSED = Pattern.compile(".*\\.(gz|bz2|deflate|snappy|lz4|zst|lzo)");

    private final String name;
    private final List<FileStatus> files;
    private final TextOptions options;

    TextInput(String name, List<FileStatus> files, TextOptions options) {
        this.name = name;
        this.files = files;
        this.options = options;
    }

    @Override
    public long bytes() {
        return files.stream()
                .mapToLong(file -> file.getLen()
                        * (COMPRESSED.matcher(file.getPath().getName()).matches() ? EXPANSION : 1))
                .sum();
    }

    @Override
    public Dataset<Row> read(Session session, Relation.Load load, Map<String, Loader.Column> columns)
            throws IOException {
        List<Splits.Task> tasks = Splits.plan(session, files);
        return session.table(new Table(
                options.has(TextOptions.Flag.MULTILINE)
                        ? RecordBounds.align(session, tasks, options.delimiter())
                        : tasks,
                TextRecords.of(options, files, session.settings().hadoop()),
                columns,
                session.hadoop(),
                Audit.of(session, load, name, options)));
    }

    private final class Table implements SupportsRead {
        private final List<Splits.Task> tasks;
        private final TextRecords records;
        private final Map<String, Loader.Column> columns;
        private final Broadcast<SerializableConfiguration> hadoop;
        private final Audit audit;

        Table(
                List<Splits.Task> tasks,
                TextRecords records,
                Map<String, Loader.Column> columns,
                Broadcast<SerializableConfiguration> hadoop,
                Audit audit) {
            this.tasks = tasks;
            this.records = records;
            this.columns = columns;
            this.hadoop = hadoop;
            this.audit = audit;
        }

        @Override
        public String name() {
            return name;
        }

        @Override
        @SuppressWarnings("deprecation") // Spark 3.5 has it abstract.
        public StructType schema() {
            return Loader.schema(columns);
        }

        @Override
        public Set<TableCapability> capabilities() {
            return Set.of(TableCapability.BATCH_READ);
        }

        @Override
        public ScanBuilder newScanBuilder(CaseInsensitiveStringMap unused) {
            return new TextScan(this, schema());
        }
    }

    private final class TextScan implements SupportsPushDownRequiredColumns, SupportsReportStatistics, Batch {
        private final Table table;
        private StructType schema;

        TextScan(Table table, StructType schema) {
            this.table = table;
            this.schema = schema;
        }

        @Override
        public void pruneColumns(StructType required) {
            schema = required;
        }

        @Override
        public Scan build() {
            return this;
        }

        @Override
        public Batch toBatch() {
            return this;
        }

        @Override
        public StructType readSchema() {
            return schema;
        }

        @Override
        public String description() {
            return name;
        }

        @Override
        public InputPartition[] planInputPartitions() {
            return table.tasks.toArray(InputPartition[]::new);
        }

        @Override
        public PartitionReaderFactory createReaderFactory() {
            return new TextReader.Factory(
                    table.records,
                    Arrays.stream(schema.fieldNames()).map(table.columns::get).toList(),
                    table.hadoop,
                    table.audit);
        }

        @Override
        public Statistics estimateStatistics() {
            return new Statistics() {
                @Override
                public OptionalLong sizeInBytes() {
                    return OptionalLong.of(bytes());
                }

                @Override
                public OptionalLong numRows() {
                    return OptionalLong.empty();
                }
            };
        }
    }
}
