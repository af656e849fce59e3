package io.pigonspark.spark.lowering;

import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Rows;
import io.pigonspark.planner.types.Loose;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.kernel.Arithmetic;
import io.pigonspark.spark.kernel.Structures;
import io.pigonspark.spark.program.Formula;
import io.pigonspark.spark.program.Formula.Slot;
import io.pigonspark.spark.program.SparkFunction;
import io.pigonspark.spark.value.SparkTypes;
import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** The form in which each type is compared. GROUP, JOIN, DISTINCT and ORDER all take equality and order from here. */
public final class KeyForms {
    private KeyForms() {}

    /** Whether values are equal in Pig just when the bytes that hold them are. */
    public static boolean isOwnKey(Type declared) {
        Type type = declared.actual();
        if (declared instanceof Loose loose) {
            // The tagged forms of such values are equal just when the values are.
            return isOwnKey(Loose.settled(loose));
        }
        if (type instanceof TupleType tuple) {
            return tuple.schema().runs().isEmpty()
                    && tuple.schema().valueTypes().stream().allMatch(KeyForms::isOwnKey);
        }
        return !type.kind().isComplex()
                && !isFloating(type)
                && !SparkTypes.of(type).equals(DataTypes.BinaryType);
    }

    public static boolean isFloating(Type type) {
        return type.actual() == ScalarType.FLOAT || type.actual() == ScalarType.DOUBLE;
    }

    static DataType typeOf(Type type) {
        return isOwnKey(type) || isFloating(type) ? SparkTypes.of(type) : DataTypes.BinaryType;
    }

    static Formula forEquality(Workbench bench, Formula value, Type type) {
        // As keys, both Spark and RowOrder take -0.0 for 0.0 and all NaNs for one, though not inside a struct.
        return isOwnKey(type) || isFloating(type)
                ? value
                : bench.call(Structures.key(type), DataTypes.BinaryType, value);
    }

    static Slot equalitySlot(Workbench bench, Slot value, Type type) {
        return bench.slot("key", forEquality(bench, value, type), typeOf(type));
    }

    /** Tuples and tagged bytes are in no order as they are held. */
    static Slot orderSlot(Workbench bench, Slot value, Type type) {
        return type.actual().kind().isComplex() || type instanceof Loose
                ? bench.slot("key", bench.call(Structures.key(type), DataTypes.BinaryType, value), DataTypes.BinaryType)
                : equalitySlot(bench, value, type);
    }

    /** The keys that tell whole rows apart. */
    static List<Slot> ofRow(Workbench bench, Schema schema) {
        return rowValues(schema).stream()
                .map(value -> equalitySlot(bench, bench.slot(null, value), value.type()))
                .distinct()
                .toList();
    }

    static List<Expression> rowValues(Schema schema) {
        return schema.runs().isEmpty() ? Rows.columns(schema) : List.of(Rows.whole(schema));
    }

    /** The order of a key, from its form for equality. Only a tuple that is its own key has none yet. */
    static Slot orderOfForm(Workbench bench, Slot form, Type type) {
        return isOwnKey(type) && type.actual().kind().isComplex() ? orderSlot(bench, form, type) : form;
    }

    /** A key form whose bytes are equal just when the keys are, as those of a struct's member must be. */
    static Slot inStruct(Workbench bench, Slot form) {
        if (!form.type().equals(DataTypes.FloatType) && !form.type().equals(DataTypes.DoubleType)) {
            return form;
        }
        Formula unsigned = SparkFunction.ADD.of(new Formula.Cast(form, DataTypes.DoubleType), Formula.of(0));
        return bench.slot(
                "key", bench.call(new Arithmetic.ToSortable(false), DataTypes.LongType, unsigned), DataTypes.LongType);
    }

    public static boolean mayBeTuple(Type type) {
        return type.actual() instanceof TupleType
                || (type instanceof Untyped && type.actual().equals(Untyped.DYNAMIC));
    }

    /** Whether a key matches nothing in another input: it is null, or a tuple with a null in it. */
    static Formula isNullKey(Workbench bench, Slot key, Type type) {
        Formula isNull = SparkFunction.IS_NULL.of(key);
        if (!mayBeTuple(type)) {
            return isNull;
        }
        Formula tagged = bench.call(Structures.convert(type, Untyped.DYNAMIC), DataTypes.BinaryType, key);
        return SparkFunction.OR.of(isNull, bench.call(Structures.hasNullMember(), DataTypes.BooleanType, tagged));
    }
}
