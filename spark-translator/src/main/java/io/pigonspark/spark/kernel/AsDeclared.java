package io.pigonspark.spark.kernel;

import io.pigonspark.planner.types.Kind;
import io.pigonspark.spark.findings.Finding;
import io.pigonspark.spark.value.Tagged;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** A function's argument if it has its declared type. Any other gives null and a warning. */
public final class AsDeclared extends Kernel {
    private final String function;
    private final Kind declared;

    public AsDeclared(String function, Kind declared) {
        this.function = function;
        this.declared = declared;
    }

    public @Nullable Object invoke(byte @Nullable [] tagged) {
        if (tagged == null) {
            return null;
        }
        Kind given = Tagged.kind(tagged);
        if (given == declared) {
            return Tagged.unwrap(tagged);
        }
        site().findings()
                .note(
                        site().place().with(Finding.Event.WARNING, function, "WRONG_TYPE"),
                        UTF8String.fromString(given + " declared as " + declared + ", with no cast"));
        return null;
    }
}
