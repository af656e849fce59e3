package io.pigonspark.spark.format.sequence;

import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.format.records.Arguments;
import io.pigonspark.spark.format.records.FileLoader;
import io.pigonspark.spark.format.records.RecordInput;
import io.pigonspark.spark.session.Settings;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.MapFile;

/** LOAD with SequenceFileLoader: rows of a key and a value, with no schema, in which each has its own type. */
public final class SequenceLoad extends FileLoader {
    public SequenceLoad(Settings settings, Location location, FunctionSpec spec) {
        super(settings, location);
        Arguments.filled(spec, 0);
    }

    @Override
    public Untyped untyped() {
        return Untyped.DYNAMIC;
    }

    @Override
    public Optional<Schema> storedSchema() {
        return Optional.empty();
    }

    @Override
    public boolean reads(Type type) {
        return false;
    }

    @Override
    public Input open() {
        List<FileStatus> found = files.list();
        // A MapFile is a folder of two sequence files, of which only the data is rows.
        Set<Path> indexes = found.stream()
                .map(FileStatus::getPath)
                .filter(path -> path.getName().equals(MapFile.DATA_FILE_NAME))
                .map(data -> new Path(data.getParent(), MapFile.INDEX_FILE_NAME))
                .collect(Collectors.toSet());
        return new RecordInput(
                location(),
                found.stream().filter(file -> !indexes.contains(file.getPath())).toList(),
                SequenceReader::new);
    }
}
