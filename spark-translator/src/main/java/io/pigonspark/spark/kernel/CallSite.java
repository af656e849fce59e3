package io.pigonspark.spark.kernel;

import io.pigonspark.spark.findings.Findings;
import java.io.Serializable;
import org.joda.time.DateTimeZone;

/**
 * Where a kernel stands.
 *
 * @param number tells the driver which statement an error came from
 * @param zone the zone of a datetime that names none
 * @param startedAt when the script began
 */
public record CallSite(int number, DateTimeZone zone, long startedAt, Findings findings) implements Serializable {}
