package io.pigonspark.submit.convert;

import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.spark.format.InputFiles;
import io.pigonspark.spark.format.OutputFolder;
import io.pigonspark.spark.format.Storer;
import io.pigonspark.spark.format.binary.BinaryStore;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.session.Settings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.slf4j.LoggerFactory;

/** Finds the schema that a LOAD will see of a STORE that has not run, by storing a row of nulls into a scratch folder. */
final class Rehearsal {
    private final Settings settings;
    private final List<Stored> done = new ArrayList<>();
    private final List<Stored> waiting = new ArrayList<>();
    private Optional<Span> blindLoad = Optional.empty();

    /**
     * A STORE that may keep a schema with its rows.
     *
     * @param elsewhere makes the same storer for another place
     * @param earlyLoads the LOADs of its output that Pig reads while it is still waiting
     */
    record Stored(Storer storer, Schema schema, Function<Location, Storer> elsewhere, List<Span> earlyLoads) {}

    Rehearsal(Settings settings) {
        this.settings = settings;
    }

    static ScriptError refusal(Span load) {
        return Converter.refusal(load, "a LOAD whose schema only a run of an earlier STORE tells");
    }

    void add(Stored stored) {
        waiting.add(stored);
    }

    /** Pig would have run the waiting STOREs by now. */
    void flush() {
        done.addAll(waiting);
        waiting.clear();
    }

    /** A LOAD that was planned without the schema that a class of the user's may have stored. */
    Optional<Span> blindLoad() {
        return blindLoad;
    }

    /** The place at which a LOAD's schema can be seen now. */
    Location readable(Location location) {
        InputFiles files = new InputFiles(settings, location);
        waiting.stream()
                .filter(stored -> files.overlap(stored.storer.path()))
                .forEach(stored -> stored.earlyLoads.add(location.span()));
        List<Stored> read = done.stream()
                .filter(stored -> files.overlap(stored.storer.path()))
                .toList();
        // BinStorage's schema is that of the first row's values.
        if (read.stream().map(Stored::schema).distinct().count() > 1
                || read.stream().anyMatch(stored -> stored.storer instanceof BinaryStore)) {
            throw refusal(location.span());
        }
        if (read.isEmpty()) {
            return location;
        }
        if (!read.get(0).storer.writesOnlyItsFolder()) {
            blindLoad = Optional.of(location.span());
            return location;
        }
        // A format may have no file without a row, or no place for a null.
        return rehearse(read.get(0), location.span(), 1)
                .or(() -> rehearse(read.get(0), location.span(), 0))
                .orElseThrow(() -> refusal(location.span()));
    }

    private Optional<Location> rehearse(Stored stored, Span load, int rows) {
        try (Session session = new Session(settings.sparkAccess().provider().session(), settings)) {
            Location scratch = new Location(
                    load,
                    settings.userCode()
                            .newFolder()
                            .resolve(stored.storer.path().getName())
                            .toUri()
                            .toString());
            Storer storer = stored.elsewhere.apply(scratch);
            storer.check(stored.schema);
            List<InternalRow> nulls = Collections.nCopies(
                    rows, new GenericInternalRow(stored.schema.columns().size()));
            session.work(
                    "rehearsal",
                    0,
                    () -> storer.store(
                            session,
                            session.context().parallelize(nulls, 1),
                            stored.schema,
                            new OutputFolder.Parts(false, 1)));
            return Optional.of(scratch);
        } catch (Exception e) {
            // Spark throws its checked exceptions undeclared.
            LoggerFactory.getLogger(Rehearsal.class).warn("the rehearsal has failed", e);
            return Optional.empty();
        }
    }
}
