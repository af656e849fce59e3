package io.pigonspark.spark.nested;

import io.pigonspark.spark.value.Values;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.DataType;

/**
 * Gives a storer rows whose large bags are still on disk. A row comes with a ticket after its columns.
 *
 * @param claims by the places of the columns that may have been set aside
 */
public record ClaimedBags(List<DataType> types, Map<Integer, BagsAside.Claim> claims) implements Serializable {
    public InternalRow of(InternalRow row) {
        long ticket = row.getLong(types.size());
        if (ticket == BagsAside.NO_TICKET) {
            return row;
        }
        Object[] columns = new Object[types.size()];
        Arrays.setAll(columns, i -> Values.get(row, i, types.get(i)));
        claims.forEach((i, claim) -> columns[i] = claim.invoke((ArrayData) columns[i], ticket));
        return new GenericInternalRow(columns);
    }
}
