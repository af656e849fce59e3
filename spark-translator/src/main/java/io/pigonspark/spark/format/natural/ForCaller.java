package io.pigonspark.spark.format.natural;

import static java.util.Objects.requireNonNull;

import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.spark.value.DataError;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;

/** A relation's rows as a program gets them, in a Dataset. No value is changed to fit. */
public final class ForCaller extends ToSpark {
    private static final String ALL_FIELDS = "fields";

    /** A row without a schema is one list. A name loses the prefix that a JOIN gave it, unless another then has it too. */
    public static Schema columns(Schema schema) {
        if (schema.isOpen()) {
            return Schema.of(List.of(new Field(ALL_FIELDS, new TupleType(schema))));
        }
        List<String> bare = schema.fields().stream()
                .map(field -> Objects.toString(field.name(), "").replaceFirst(".*::", ""))
                .toList();
        List<String> folded =
                bare.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
        List<Field> fields = new ArrayList<>(schema.fields());
        for (int i = 0; i < fields.size(); i++) {
            if (!bare.get(i).isEmpty() && Collections.frequency(folded, folded.get(i)) == 1) {
                fields.set(i, new Field(bare.get(i), fields.get(i).type()));
            }
        }
        return new Schema(fields, null, schema.runs());
    }

    @Override
    protected boolean fits(Object value, DataType column) {
        return super.fits(value, column)
                && !(value instanceof BigDecimal number
                        && number.stripTrailingZeros().scale() > ((DecimalType) column).scale());
    }

    @Override
    protected void refuse(Object value, DataType column) {
        throw new DataError(requireNonNull(unfit(value, column).getMessage()), "cast it to chararray or double");
    }
}
