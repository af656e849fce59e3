package io.pigonspark.spark.format.columnar;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.Loose;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.SchemaText;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.spark.format.OutputFolder;
import io.pigonspark.spark.format.Storer;
import io.pigonspark.spark.format.natural.NaturalTypes;
import io.pigonspark.spark.format.natural.NullIfUnfit;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.session.Settings;
import java.io.IOException;
import java.util.Iterator;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;

/** STORE with OrcStorage, through the ORC library that Spark carries. */
public final class OrcStore implements Storer {
    private final OutputFolder folder;
    private final OrcOptions options;
    private final Location location;
    private final Span place;

    public OrcStore(Settings settings, Location location, FunctionSpec spec) {
        this.folder = new OutputFolder(settings, location, false);
        this.options = OrcOptions.of(spec);
        this.location = location;
        this.place = spec.span();
    }

    @Override
    public Path path() {
        return folder.path();
    }

    @Override
    public void check(Schema schema) {
        StoredSchemas.caseClash(natural(schema)).ifPresent(name -> {
            throw new ScriptError(
                    ErrorCode.SCHEMA,
                    place,
                    "ORC ignores case, so two fields are named `" + name + "`",
                    "rename one with AS");
        });
        checkNames(new TupleType(schema));
        folder.check();
    }

    private void checkNames(Type type) {
        if (type instanceof MapType map) {
            checkNames(map.value());
        } else if (type instanceof BagType bag) {
            checkNames(isBare(bag.schema()) ? bag.schema().typeAt(0) : new TupleType(bag.schema()));
        } else if (type instanceof TupleType tuple) {
            for (Field field : tuple.schema().fields()) {
                if (field.name() == null) {
                    throw new ScriptError(
                            ErrorCode.SCHEMA,
                            place,
                            "ORC needs a name for each field of " + SchemaText.of(tuple),
                            "give one with AS");
                }
                checkNames(field.type());
            }
        }
    }

    private boolean isBare(Schema tuple) {
        return !options.keepsTuples() && tuple.fields().size() == 1;
    }

    /** Pig gives a biginteger the column of a bigdecimal. */
    private StructType natural(Schema schema) {
        return new NaturalTypes(
                        place,
                        type -> type.kind() == Kind.BIGINTEGER ? ScalarType.BIGDECIMAL : Loose.settled(type),
                        this::isBare)
                .of(schema);
    }

    @Override
    public long store(Session session, JavaRDD<InternalRow> rows, Schema schema, OutputFolder.Parts parts)
            throws IOException {
        StructType natural = natural(schema);
        return folder.write(
                session,
                new NullIfUnfit(session.findings(), location)
                        .rows(rows, schema, natural, session.settings().zone()),
                parts,
                new PartFile(natural, options),
                Map.of());
    }

    private record PartFile(StructType natural, OrcOptions options) implements OutputFolder.PartWriter {
        @Override
        public long write(Iterator<InternalRow> rows, Path file, Configuration hadoop) throws IOException {
            // Pig learns the schema from the first row, so its empty files have none.
            StructType columns = rows.hasNext() ? natural : new StructType();
            TypeDescription type = OrcVectors.typeOf(columns);
            VectorizedRowBatch batch = type.createRowBatch();
            OrcVectors.Filler[] fillers = OrcVectors.fillers(columns, batch.cols);
            long count = 0;
            try (Writer writer =
                    OrcFile.createWriter(file, writerOptions(hadoop).setSchema(type))) {
                for (; rows.hasNext(); count++) {
                    InternalRow row = rows.next();
                    for (int i = 0; i < fillers.length; i++) {
                        fillers[i].fill(row, i, batch.size);
                    }
                    if (++batch.size == batch.getMaxSize() || !rows.hasNext()) {
                        writer.addRowBatch(batch);
                        batch.reset();
                    }
                }
            }
            return count;
        }

        private OrcFile.WriterOptions writerOptions(Configuration hadoop) {
            Configuration chosen = new Configuration(hadoop);
            // The default of Spark 4's ORC is ZSTD, which Pig cannot read.
            chosen.setIfUnset(OrcConf.COMPRESS.getAttribute(), hadoop.get(OrcConf.COMPRESS.getHiveConfName(), "ZLIB"));

            options.properties().forEach(chosen::set);
            return OrcFile.writerOptions(chosen).useUTCTimestamp(true);
        }
    }
}
