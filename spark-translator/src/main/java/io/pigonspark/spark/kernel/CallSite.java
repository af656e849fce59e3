package io.pigonspark.spark.kernel;

import io.pigonspark.spark.findings.Finding;
import io.pigonspark.spark.findings.Findings;
import java.io.Serializable;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.SerializableConfiguration;
import org.joda.time.DateTimeZone;

/**
 * Where a kernel stands.
 *
 * @param number tells the driver which statement an error came from
 * @param place the statement, for what is counted there
 * @param zone the zone of a datetime that names none
 * @param startedAt when the script began
 */
public record CallSite(
        int number,
        Finding.Topic place,
        DateTimeZone zone,
        long startedAt,
        Findings findings,
        Broadcast<SerializableConfiguration> hadoop)
        implements Serializable {}
