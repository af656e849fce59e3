package io.pigonspark.spark.bridge;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.plan.Source;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.format.InputFiles;
import io.pigonspark.spark.format.Loader;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.session.SparkInternals;
import io.pigonspark.spark.shipping.WorkingFile;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.pig.LoadFunc;
import org.apache.pig.LoadMetadata;
import org.apache.pig.LoadPushDown;
import org.apache.pig.ResourceSchema;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.util.SerializableConfiguration;

/** LOAD with a LoadFunc. */
final class UserLoad implements Loader {
    /** What a source that tells no size is taken to hold: too much to broadcast. */
    private static final long UNKNOWN_BYTES = 256L << 20;

    private final Frontend frontend;
    private final Location location;
    private final FunctionSpec spec;
    private final Described described;
    private final Optional<org.apache.pig.Expression> partitionFilter;

    /** What the loader has said of its data. */
    private record Described(LoadSetup setup, Untyped untyped, Optional<Schema> schema) {}

    private UserLoad(
            Frontend frontend,
            Location location,
            FunctionSpec spec,
            Described described,
            Optional<org.apache.pig.Expression> partitionFilter) {
        this.frontend = frontend;
        this.location = location;
        this.spec = spec;
        this.described = described;
        this.partitionFilter = partitionFilter;
    }

    static UserLoad of(Frontend frontend, Location location, FunctionSpec spec, Schema declared) {
        UserClass user = UserClass.of(spec);
        LoadFunc loader =
                frontend.ask(spec, ErrorCode.ARGUMENT, "cannot use " + spec.name(), () -> user.create(LoadFunc.class));
        Described described = frontend.ask(spec, ErrorCode.INPUT, failure(spec, location), () -> {
            LoadSetup setup = new LoadSetup(
                    user,
                    loader.relativeToAbsolutePath(
                            location.path(), frontend.settings().workingDirectory()),
                    frontend.newSignature(),
                    PigSchemas.toPig(declared));
            loader.setUDFContextSignature(setup.signature());
            ResourceSchema stored = loader instanceof LoadMetadata metadata
                    ? metadata.getSchema(setup.location(), setup.metadataJob(frontend))
                    : null;
            Untyped untyped = UserCaster.untyped(frontend, user, setup.signature(), loader.getLoadCaster());
            Schema schema =
                    PigSchemas.fromPig(org.apache.pig.impl.logicalLayer.schema.Schema.getPigSchema(stored), untyped);
            return new Described(setup, untyped, Optional.of(schema).filter(known -> !known.isOpen()));
        });
        return new UserLoad(frontend, location, spec, described, Optional.empty());
    }

    private static String failure(FunctionSpec spec, Location location) {
        return spec.name() + " cannot read '" + location.path() + "'";
    }

    @Override
    public String location() {
        return location.path();
    }

    @Override
    public Untyped untyped() {
        return described.untyped;
    }

    @Override
    public Optional<Schema> storedSchema() {
        return described.schema;
    }

    @Override
    public boolean reads(Type type) {
        return true;
    }

    @Override
    public Optional<Source> narrowed(Expression condition) {
        return described
                .schema
                .flatMap(schema -> {
                    String[] keys = frontend.apart().ask(spec, ErrorCode.INPUT, failure(spec, location), () -> {
                        LoadFunc loader = instance();
                        return Objects.requireNonNullElse(
                                ((LoadMetadata) loader)
                                        .getPartitionKeys(
                                                described.setup.location(), described.setup.metadataJob(frontend)),
                                new String[0]);
                    });
                    return new PartitionFilters(schema, List.of(keys)).of(condition);
                })
                .map(filter -> new UserLoad(frontend, location, spec, described, Optional.of(filter)));
    }

    /** Pig has asked for the schema before it asks anything else, and loaders count on that. */
    private LoadFunc instance() throws IOException {
        LoadFunc loader = described.setup.create();
        if (loader instanceof LoadMetadata metadata) {
            metadata.getSchema(described.setup.location(), described.setup.metadataJob(frontend));
        }
        return loader;
    }

    @Override
    public boolean dependsOn(Path output) {
        return Stream.of(LoadFunc.getPathStrings(Objects.toString(described.setup.location(), "")))
                .anyMatch(path -> InputFiles.overlap(Places.of(path), output));
    }

    @Override
    public Input open() {
        long bytes = bytes();
        return new Input() {
            @Override
            public long bytes() {
                return bytes;
            }

            @Override
            public Dataset<Row> read(Session session, Relation.Load load, Map<String, Column> columns) {
                JavaRDD<InternalRow> rows = rows(session, load, List.copyOf(columns.values()));
                return SparkInternals.dataset(session.spark(), Loader.schema(columns), bytes, () -> rows);
            }
        };
    }

    private long bytes() {
        if (!Places.isOnFileSystem(
                described.setup.location(), frontend.settings().hadoop())) {
            return UNKNOWN_BYTES;
        }
        InputFiles files =
                new InputFiles(frontend.settings(), new Location(location.span(), described.setup.location()));
        return files.exist()
                ? files.list().stream().mapToLong(FileStatus::getLen).sum()
                : UNKNOWN_BYTES;
    }

    private JavaRDD<InternalRow> rows(Session session, Relation.Load load, List<Column> columns) {
        Guest planning = frontend.apart();
        String failure = failure(spec, location);
        Configured configured = planning.ask(spec, ErrorCode.INPUT, failure, () -> configure(load.schema(), columns));
        Configuration job = configured.job;
        frontend.snapshot(planning).writeTo(job);
        List<UserScan.Task> tasks =
                planning.in(job).ask(spec, ErrorCode.INPUT, failure, () -> UserScan.plan(described.setup, job));
        UserScan scan = new UserScan(
                described.setup,
                frontend.snapshot(planning),
                configured.files,
                session.context().broadcast(new SerializableConfiguration(job)),
                session.site(load.origin()),
                location.path(),
                new LoadedRows(
                        load.schema(), described.schema.isPresent(), described.untyped, columns, configured.positions));
        return session.context().parallelize(tasks, Math.max(1, tasks.size())).flatMap(scan::read);
    }

    /** The {@code positions} are those of the fields that the loader will give, and none if it gives all. */
    private record Configured(Configuration job, List<Integer> positions, List<WorkingFile> files) {}

    private Configured configure(Schema schema, List<Column> columns) throws IOException {
        LoadFunc loader = instance();
        Job job = frontend.newJob();
        if (partitionFilter.isPresent()) {
            ((LoadMetadata) loader).getPartitionKeys(described.setup.location(), described.setup.metadataJob(frontend));
            ((LoadMetadata) loader).setPartitionFilter(partitionFilter.get());
        }
        // A row must have a field to be counted.
        List<Integer> wanted = columns.isEmpty()
                ? List.of(0)
                : columns.stream().map(Column::position).distinct().sorted().toList();
        boolean pruned = loader instanceof LoadPushDown pruning
                && !wanted.contains(Column.WHOLE_ROW)
                && wanted.size() < schema.fields().size()
                && prunes(pruning, schema, wanted);

        job.getConfiguration().set("pig.loader.signature", described.setup.signature());
        loader.setLocation(described.setup.location(), job);
        loader.addCredentials(job.getCredentials(), job.getConfiguration());
        frontend.keep(job.getCredentials());
        return new Configured(
                job.getConfiguration(),
                pruned ? wanted : List.of(),
                frontend.provide(loader.getCacheFiles(), loader.getShipFiles()));
    }

    private static boolean prunes(LoadPushDown loader, Schema schema, List<Integer> positions) throws IOException {
        // Told to skip columns, HBaseStorage can lose the rows that have no others, and it seldom reads less.
        if (Stream.<Class<?>>iterate(loader.getClass(), Objects::nonNull, Class::getSuperclass)
                .anyMatch(type -> type.getName().equals("org.apache.pig.backend.hadoop.hbase.HBaseStorage"))) {
            return false;
        }
        if (loader.getFeatures() == null || !loader.getFeatures().contains(LoadPushDown.OperatorSet.PROJECTION)) {
            return false;
        }
        LoadPushDown.RequiredFieldList fields = new LoadPushDown.RequiredFieldList();
        positions.forEach(position -> fields.add(
                new LoadPushDown.RequiredField(schema.fields().get(position).name(), position, null, (byte)
                        schema.typeAt(position).kind().code())));
        LoadPushDown.RequiredFieldResponse response = loader.pushProjection(fields);
        return response != null && response.getRequiredFieldResponse();
    }
}
