package io.pigonspark.submit.assess;

import java.util.Locale;

/** From the best to the worst. */
enum Verdict {
    RUNS,
    NEEDS,
    FAILS;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
