package io.pigonspark.spark.bridge;

import org.joda.time.DateTimeZone;

/** Pig makes pig.datetime.default.tz Joda's default. That holds for the whole JVM, so it lasts only while tasks need it. */
final class DefaultZone {
    private static DateTimeZone before = DateTimeZone.UTC;
    private static int users;

    private DefaultZone() {}

    /** Gives what ends the use. */
    static synchronized Runnable use(DateTimeZone zone) {
        if (users++ == 0) {
            before = DateTimeZone.getDefault();
        }
        DateTimeZone.setDefault(zone);
        return DefaultZone::release;
    }

    private static synchronized void release() {
        if (--users == 0) {
            DateTimeZone.setDefault(before);
        }
    }
}
