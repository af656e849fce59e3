package io.pigonspark.spark.format.avro;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.format.records.FileLoader;
import io.pigonspark.spark.format.records.RecordInput;
import io.pigonspark.spark.session.Settings;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;

/** LOAD with either AvroStorage. */
public final class AvroLoad extends FileLoader {
    private final Location location;
    private final Dialect dialect;

    /** As it was when the LOAD was read, for the script's types rest on it. */
    private final Optional<Dialect.Input> declared;

    public AvroLoad(Settings settings, Location location, Dialect dialect) {
        super(settings, location);
        this.location = location;
        this.dialect = dialect;
        this.declared = dialect.input(files);
    }

    @Override
    public Untyped untyped() {
        return Untyped.DYNAMIC;
    }

    @Override
    public Optional<Schema> storedSchema() {
        return declared.map(input -> Schema.of(dialect.fields(input.schema())));
    }

    @Override
    public boolean reads(Type type) {
        return declared.isPresent();
    }

    @Override
    public Input open() {
        List<FileStatus> found = files.list();
        Dialect.Input input = declared.or(() -> dialect.input(files))
                .orElseThrow(() -> new ScriptError(
                        ErrorCode.INPUT, location.span(), "there is no Avro file in '" + location.path() + "'"));
        return new RecordInput(
                location(),
                found,
                new AvroReader.Format(
                        input.schema().toString(), declared.isPresent(), input.merged(), input.ignoresDamage()));
    }
}
