package io.pigonspark.spark.format.multi;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.spark.value.DataError;
import io.pigonspark.spark.value.Values;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.Test;

class KeyPathsTest {
    private static String file(String key, String suffix, int task) {
        KeyPaths paths =
                new KeyPaths(Schema.ofTypes(List.of(ScalarType.CHARARRAY, ScalarType.INT)), List.of(0, 1), suffix);
        return paths.file(new Path("/out"), paths.key(Values.row(UTF8String.fromString(key), null)), task)
                .toString();
    }

    @Test
    void filesHavePigsNames() {
        assertEquals("/out/k.bz2/null.bz2/k-null-0,000", file("k", ".bz2", 0));
        assertEquals("/out/a-b/null/a-b-null-0,012", file("a/b", "", 12));
    }

    @Test
    void noKeyLeadsOutOfTheOutput() {
        assertEquals("/out/..-x/null/..-x-null-0,000", file("../x", "", 0));
        for (String key : List.of("..", ".", "", "file:x", "_temporary")) {
            assertThrows(DataError.class, () -> file(key, "", 0), key);
        }
    }
}
