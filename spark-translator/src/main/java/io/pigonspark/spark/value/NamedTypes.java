package io.pigonspark.spark.value;

import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.MapType;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** The Spark types of a converted script. Values are held as the engine holds them, in structs whose fields have names. */
public final class NamedTypes {
    /** The one column of a row without a schema. */
    public static final String ALL_FIELDS = "fields";

    private NamedTypes() {}

    /** A name for each column, which no other has in any letter case. */
    public static List<String> names(Schema schema) {
        List<String> bare = IntStream.range(0, schema.columns().size())
                .mapToObj(i -> i < schema.fields().size()
                        ? identifier(Objects.toString(schema.fields().get(i).name(), "_" + i)
                                .replaceFirst(".*::", ""))
                        : ALL_FIELDS)
                .toList();
        List<String> names = new ArrayList<>();
        for (String name : bare) {
            int index = names.size();
            boolean isShared = index < schema.fields().size()
                    && bare.stream().filter(name::equalsIgnoreCase).count() > 1;
            names.add(unused(
                    isShared
                            ? identifier(
                                    Objects.toString(schema.fields().get(index).name(), name))
                            : name,
                    names));
        }
        return names;
    }

    public static String identifier(String text) {
        return text.replaceAll("\\W+", "_").replaceFirst("^(?=\\d|$)", "_");
    }

    public static String unused(String name, Collection<String> taken) {
        String free = name;
        for (int number = 2; taken.stream().anyMatch(free::equalsIgnoreCase); number++) {
            free = name + "_" + number;
        }
        return free;
    }

    public static DataType of(Type declared) {
        Type type = declared.actual();
        if (type instanceof TupleType tuple) {
            return tuple.schema().isOpen()
                    ? DataTypes.createArrayType(of(tuple.schema().typeAt(0)))
                    : row(tuple.schema());
        }
        if (type instanceof BagType bag) {
            return DataTypes.createArrayType(row(bag.schema()));
        }
        return type instanceof MapType map ? of(map.entries()) : SparkTypes.of(type);
    }

    public static StructType row(Schema schema) {
        List<String> names = names(schema);
        return DataTypes.createStructType(IntStream.range(0, names.size())
                .mapToObj(i -> DataTypes.createStructField(
                        names.get(i), of(schema.columns().get(i)), true))
                .toList());
    }

    /** The schema that rows are taken to have where a script gives none. It is enough to print them. */
    public static Schema guess(StructType row) {
        if (row.size() == 1
                && row.fields()[0].name().equals(ALL_FIELDS)
                && guess(row.fields()[0].dataType()) instanceof TupleType tuple
                && tuple.schema().isOpen()) {
            return tuple.schema();
        }
        return Schema.of(Stream.of(row.fields())
                .map(field -> new Field(field.name(), guess(field.dataType())))
                .toList());
    }

    /** @throws IllegalArgumentException for a type that holds none of Pig's */
    private static Type guess(DataType type) {
        if (type instanceof StructType struct) {
            return new TupleType(Schema.of(Stream.of(struct.fields())
                    .map(field -> new Field(field.name(), guess(field.dataType())))
                    .toList()));
        }
        if (type instanceof ArrayType array) {
            if (!(array.elementType() instanceof StructType member)) {
                return TupleType.open(Untyped.of(guess(array.elementType())));
            }
            return List.of(member.fieldNames()).equals(List.of("key", "value"))
                    ? new MapType(guess(member.fields()[1].dataType()))
                    : new BagType(guess(member));
        }
        return Stream.<Type>concat(Stream.of(Untyped.TEXT, Untyped.DYNAMIC), Stream.of(ScalarType.values()))
                .filter(simple -> SparkTypes.of(simple).equals(type) || type.equals(DataTypes.NullType))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("no type of Pig's is held as " + type.catalogString()));
    }

    /** Whether rows of the two print alike. */
    public static boolean printAlike(Schema a, Schema b) {
        return a.isOpen() == b.isOpen()
                && a.runs().isEmpty()
                && b.runs().isEmpty()
                && a.valueTypes().size() == b.valueTypes().size()
                && IntStream.range(0, a.valueTypes().size())
                        .allMatch(i ->
                                printAlike(a.typeAt(i).actual(), b.typeAt(i).actual()));
    }

    private static boolean printAlike(Type a, Type b) {
        if (a instanceof TupleType one && b instanceof TupleType other) {
            return printAlike(one.schema(), other.schema());
        }
        if (a instanceof BagType one && b instanceof BagType other) {
            return printAlike(one.schema(), other.schema());
        }
        return (a instanceof MapType one && b instanceof MapType other)
                ? printAlike(one.value().actual(), other.value().actual())
                : !a.kind().isComplex() && !b.kind().isComplex();
    }

    /** Whether values of one type can be read as those of the other, whatever their fields are named. */
    public static boolean holds(DataType given, DataType wanted) {
        if (given instanceof StructType one && wanted instanceof StructType other) {
            return one.size() == other.size()
                    && IntStream.range(0, one.size())
                            .allMatch(i -> holds(one.fields()[i].dataType(), other.fields()[i].dataType()));
        }
        return (given instanceof ArrayType one && wanted instanceof ArrayType other)
                ? holds(one.elementType(), other.elementType())
                : given.equals(wanted) || given.equals(DataTypes.NullType);
    }
}
