package io.pigonspark.spark.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.kernel.CallSite;
import io.pigonspark.spark.stream.LineParser;
import io.pigonspark.spark.stream.LineWriter;
import io.pigonspark.spark.value.ByteSink;
import io.pigonspark.spark.value.DataError;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.pig.PigToStream;
import org.apache.pig.StreamToPig;
import org.apache.pig.data.Tuple;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;

/** The serialisers of the user's that a STREAM's INPUT and OUTPUT clauses name. */
@SuppressWarnings("deprecation") // Old classes have only these interfaces, and newer ones inherit them.
final class UserLines {
    private UserLines() {}

    static LineWriter writer(Frontend frontend, FunctionSpec spec) {
        UserClass user = UserClass.of(spec);
        frontend.ask(spec, ErrorCode.ARGUMENT, "cannot use " + spec.name(), () -> user.create(PigToStream.class));
        return new Writer(user, frontend.snapshot());
    }

    static LineParser parser(Frontend frontend, FunctionSpec spec) {
        UserClass user = UserClass.of(spec);
        Untyped untyped = frontend.ask(
                spec,
                ErrorCode.ARGUMENT,
                "cannot use " + spec.name(),
                () -> UserCaster.untyped(
                        frontend, user, "", user.create(StreamToPig.class).getLoadCaster()));
        return new Parser(user, frontend.snapshot(), untyped);
    }

    private record Writer(UserClass user, Snapshot snapshot) implements LineWriter {
        @Override
        public Consumer<InternalRow> open(Schema schema, ByteSink out, CallSite site) {
            Guest guest = Berth.of(snapshot).function(snapshot, List.of(), site);
            PigToStream serializer =
                    guest.run(user, () -> "cannot make " + user.name(), () -> user.create(PigToStream.class));
            Function<InternalRow, Tuple> tuples = ToPig.rows(schema);
            return row -> {
                Tuple tuple = tuples.apply(row);
                out.add(guest.<byte[]>run(
                        user,
                        () -> user.name() + " failed on " + Failure.preview(tuple),
                        () -> serializer.serialize(tuple)));
            };
        }
    }

    private record Parser(UserClass user, Snapshot snapshot, Untyped untyped) implements LineParser {
        @Override
        public Function<byte[], ArrayData> open(CallSite site) {
            Guest guest = Berth.of(snapshot).function(snapshot, List.of(), site);
            StreamToPig deserializer =
                    guest.run(user, () -> "cannot make " + user.name(), () -> user.create(StreamToPig.class));
            return line -> guest.run(
                    user,
                    () -> user.name() + " failed on the line " + DataError.quote(new String(line, UTF_8)),
                    () -> FromPig.open(deserializer.deserialize(line).getAll()));
        }
    }
}
