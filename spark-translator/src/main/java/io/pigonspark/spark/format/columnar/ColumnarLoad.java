package io.pigonspark.spark.format.columnar;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.findings.Finding;
import io.pigonspark.spark.format.InputFiles;
import io.pigonspark.spark.format.Loader;
import io.pigonspark.spark.format.natural.SourceSettings;
import io.pigonspark.spark.session.Causes;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.session.Settings;
import io.pigonspark.spark.session.SparkInternals;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** A LOAD of files that hold their own schema. Their footers are read here, and their rows by Spark. */
abstract class ColumnarLoad implements Loader {
    /** Spark takes the largest files of a scan first. Up to this many get a scan each, and so keep their order. */
    private static final int MOST_IN_ORDER = 16;

    /** Reading a footer is mostly waiting. */
    private static final int FOOTERS_AT_ONCE = 16;

    final Settings settings;
    final Location location;
    final InputFiles files;
    private final String format;
    private final Map<Version, Footer> footers = new ConcurrentHashMap<>();

    private record Version(Path path, long length, long modified) {}

    private record Scan(Footer.Layout layout, int number) {}

    ColumnarLoad(Settings settings, Location location, String format) {
        this.settings = settings;
        this.location = location;
        this.files = new InputFiles(settings, location);
        this.format = format;
    }

    abstract Footer readFooter(FileStatus file, Configuration hadoop) throws IOException;

    /** The columns that a LOAD wants, from the rows of files with one layout. */
    abstract Dataset<Row> select(
            Session session, Relation.Load load, Dataset<Row> rows, Footer.Layout layout, Map<String, Column> columns);

    /** The wanted columns of some files with one layout. */
    Dataset<Row> rowsOf(
            Session session,
            Relation.Load load,
            Footer.Layout layout,
            List<FileStatus> found,
            Map<String, Column> columns) {
        return select(
                session,
                load,
                scan(session, layout, found.stream().map(FileStatus::getPath).toList()),
                layout,
                columns);
    }

    /** A file of no length has no footer, and no rows. */
    List<FileStatus> list() {
        return files.list().stream().filter(file -> file.getLen() > 0).toList();
    }

    final Footer footer(FileStatus file) {
        Version version = new Version(file.getPath(), file.getLen(), file.getModificationTime());
        try {
            Footer known = footers.get(version);
            Footer footer = known != null ? known : readFooter(file, settings.hadoop());
            footers.put(version, footer);
            return footer;
        } catch (ScriptError e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw new ScriptError(
                    ErrorCode.INPUT,
                    location.span(),
                    "cannot read " + file.getPath() + " as " + format + ": " + Causes.describe(e));
        }
    }

    final List<Footer> footers() {
        ExecutorService threads = Executors.newFixedThreadPool(FOOTERS_AT_ONCE);
        try {
            List<CompletableFuture<Footer>> reads = list().stream()
                    .map(file -> CompletableFuture.supplyAsync(() -> footer(file), threads))
                    .toList();
            return reads.stream().map(CompletableFuture::join).toList();
        } catch (CompletionException e) {
            throw Causes.find(e, ScriptError.class).orElseThrow(() -> e);
        } finally {
            threads.shutdownNow();
        }
    }

    @Override
    public final String location() {
        return location.path();
    }

    @Override
    public final Untyped untyped() {
        return Untyped.DYNAMIC;
    }

    @Override
    public final boolean reads(Type type) {
        return true;
    }

    @Override
    public final boolean dependsOn(Path output) {
        return files.overlap(output);
    }

    @Override
    public final Input open() {
        List<Footer> found =
                footers().stream().filter(footer -> footer.rows() > 0).toList();
        return new Input() {
            @Override
            public long bytes() {
                return found.stream()
                        .mapToLong(footer -> footer.file().getLen())
                        .sum();
            }

            @Override
            public Dataset<Row> read(Session session, Relation.Load load, Map<String, Column> columns) {
                // A count in the scan would keep filters from the reader.
                Finding.Topic records = Finding.Topic.at(load.origin(), Finding.Event.RECORD_READ, location.path(), "");
                session.findings()
                        .add(new Finding(
                                records, found.stream().mapToLong(Footer::rows).sum(), 0, "", ""));
                return scans(found).entrySet().stream()
                        .map(scan -> rowsOf(session, load, scan.getKey().layout(), scan.getValue(), columns))
                        .reduce(Dataset::union)
                        .orElseGet(() -> SparkInternals.dataset(
                                session.spark(), Loader.schema(columns), 0, session.context()::emptyRDD));
            }
        };
    }

    /** Files share a scan if they share a layout. One that is named again needs another, or Spark would read it once. */
    private static Map<Scan, List<FileStatus>> scans(List<Footer> footers) {
        Map<Scan, List<FileStatus>> scans = new LinkedHashMap<>();
        Map<Path, Integer> uses = new HashMap<>();
        for (Footer footer : footers) {
            Path path = footer.file().getPath();
            int number = footers.size() <= MOST_IN_ORDER ? scans.size() : uses.merge(path, 1, Integer::sum);
            scans.computeIfAbsent(new Scan(footer.layout(), number), unseen -> new ArrayList<>())
                    .add(footer.file());
        }
        return scans;
    }

    private Dataset<Row> scan(Session session, Footer.Layout layout, List<Path> paths) {
        SparkSession spark = SourceSettings.applyTo(session);
        if (StoredSchemas.caseClash(layout.natural()).isPresent()) {
            spark.conf().set("spark.sql.caseSensitive", true);
        }
        // Spark looks at the files again, by default with a task for each.
        spark.conf()
                .set(
                        "spark.sql.sources.parallelPartitionDiscovery.parallelism",
                        session.context().defaultParallelism());
        return spark.read()
                .format(format.toLowerCase(Locale.ROOT))
                .schema(SparkInternals.withPlainStrings(layout.natural()))
                // No column is made from a folder named key=value, and no date is moved to another calendar.
                .option("recursiveFileLookup", true)
                .option("int96RebaseMode", "CORRECTED")
                .load(paths.stream()
                        .map(path -> path.toString().replaceAll("[\\\\{}\\[\\]*?]", "\\\\$0"))
                        .toArray(String[]::new));
    }
}
