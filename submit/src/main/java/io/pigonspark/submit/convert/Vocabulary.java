package io.pigonspark.submit.convert;

import static java.util.Objects.requireNonNull;

import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.planner.analysis.Catalog;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.spark.value.NamedTypes;
import io.pigonspark.submit.convert.python.Code;
import io.pigonspark.submit.convert.python.Listing;
import io.pigonspark.submit.convert.python.Literals;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** What all parts of one converted script share: its lines, its parameters, its types and its functions. */
final class Vocabulary {
    final Listing listing;
    final Symbols symbols;
    final WrittenCatalog.Notes notes;
    final Casts casts;
    private final Map<List<String>, Code> functions = new HashMap<>();

    Vocabulary(Listing listing, Symbols symbols, WrittenCatalog.Notes notes) {
        this.listing = listing;
        this.symbols = symbols;
        this.notes = notes;
        this.casts = new Casts(symbols, notes.types());
    }

    Code schema(Schema schema) {
        return Literals.of(notes.types().of(schema));
    }

    /** Rows that are only {@code printed} need none where their Spark types tell enough. */
    List<Code> schemaIfNeeded(Frame rows, Schema schema, boolean printed) {
        StructField[] fields = NamedTypes.row(schema).fields();
        StructType actual = DataTypes.createStructType(IntStream.range(0, fields.length)
                .mapToObj(i -> DataTypes.createStructField(rows.names().get(i), fields[i].dataType(), true))
                .toList());
        return printed && NamedTypes.printAlike(NamedTypes.guess(actual), schema)
                ? List.of()
                : List.of(Code.keyword("schema", schema(schema)));
    }

    /** A DEFINE. */
    void define(String name, FunctionSpec function) {
        functions.put(key(function), listing.assign(name, made("function", function)));
    }

    Code function(WrittenCall call) {
        FunctionSpec function = call.function();
        String name = Catalog.shortName(function);
        if (!functions.containsKey(key(function))) {
            if (!call.isUsers() && function.arguments().isEmpty() && name.matches("[A-Z]\\w*")) {
                return Py.helper(name);
            }
            functions.put(
                    key(function),
                    WrittenCatalog.isMethod(function)
                            ? listing.assign(
                                    function.arguments().get(1),
                                    Py.pig(
                                            "java_method",
                                            function.arguments().stream()
                                                    .map(Literals::of)
                                                    .toList()))
                            : listing.assign(name.replaceFirst(".*\\.", ""), made("function", function)));
        }
        return requireNonNull(functions.get(key(function)));
    }

    /** A loader, a storer or a serialiser. */
    Code storage(FunctionSpec function) {
        return functions.getOrDefault(key(function), made("storage", function));
    }

    private Code made(String helper, FunctionSpec function) {
        return Py.pig(helper, key(function).stream().map(symbols::text).toList());
    }

    private static List<String> key(FunctionSpec function) {
        return Stream.concat(Stream.of(function.name()), function.arguments().stream())
                .toList();
    }
}
