package io.pigonspark.spark.function;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Locale;
import java.util.SplittableRandom;
import org.apache.spark.unsafe.types.UTF8String;
import org.joda.time.DateTimeZone;
import org.joda.time.format.DateTimeFormat;
import org.joda.time.format.DateTimeFormatter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DateLayoutTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "dd/MMM/yyyy:HH:mm:ss Z",
                "yyyyMMdd",
                "yyyy-MM-dd'T'HH:mm:ss.SSSZ",
                "MM/dd/yyyy HH:mm",
                "ddMMMyyyy"
            })
    void readsNothingThatJodaTimeReadsOtherwise(String pattern) {
        DateTimeZone zone = DateTimeZone.forID("America/Sao_Paulo");
        DateTimeFormatter joda =
                DateTimeFormat.forPattern(pattern).withLocale(Locale.US).withZone(zone);
        DateLayout layout = DateLayout.of(pattern).orElseThrow();
        SplittableRandom random = new SplittableRandom(1);
        int read = 0;
        for (int i = 0; i < 30_000; i++) {
            char[] text = joda.print(random.nextLong(-3_000_000_000_000L, 3_000_000_000_000L))
                    .toCharArray();
            text[random.nextInt(text.length)] = "0123456789-+ a".charAt(random.nextInt(14));
            long instant = layout.read(UTF8String.fromString(new String(text)), zone);
            if (instant != DateLayout.UNFIT) {
                read++;
                assertEquals(joda.parseMillis(new String(text)), instant, new String(text));
            }
        }
        assertTrue(read > 5000, "only " + read + " were read");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "d/M/yyyy",
                "yyyy-MM",
                "yy-MM-dd",
                "yyyy-MMMM-dd",
                "yyyy-MM-dd ZZ",
                "yyyy-MM-dd hh:mm a",
                "yyyy-MM-dd'T''T'"
            })
    void leavesOtherPatternsToJodaTime(String pattern) {
        assertTrue(DateLayout.of(pattern).isEmpty());
    }
}
