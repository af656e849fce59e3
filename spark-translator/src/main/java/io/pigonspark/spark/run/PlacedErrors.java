package io.pigonspark.spark.run;

import io.pigonspark.spark.value.DataError;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;

/** Gives a value's error its script line in the task, for rows that the caller's own jobs read. */
final class PlacedErrors implements Iterator<InternalRow> {
    private final Iterator<InternalRow> rows;
    private final List<String> places;

    PlacedErrors(Iterator<InternalRow> rows, List<String> places) {
        this.rows = rows;
        this.places = places;
    }

    @Override
    public boolean hasNext() {
        try {
            return rows.hasNext();
        } catch (DataError error) {
            throw placed(error);
        }
    }

    @Override
    public InternalRow next() {
        try {
            return rows.next();
        } catch (DataError error) {
            throw placed(error);
        }
    }

    private DataError placed(DataError error) {
        String place = error.site() == DataError.NO_SITE ? "" : places.get(error.site()) + ": ";
        return new DataError(place + error.getMessage() + (error.hint() == null ? "" : "; " + error.hint()), null);
    }
}
