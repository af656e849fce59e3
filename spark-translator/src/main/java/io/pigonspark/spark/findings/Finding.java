package io.pigonspark.spark.findings;

import io.pigonspark.parser.source.Span;
import io.pigonspark.planner.plan.Origin;
import java.io.Serializable;

/**
 * Something that happened to some rows or values, with the first of them.
 *
 * @param atFileStart how many were in the first line of a file
 * @param file where the sample is, if that is known
 */
public record Finding(Topic topic, long count, long atFileStart, String sample, String file) implements Serializable {
    /** What can happen. */
    public enum Event {
        RECORD_READ,
        FAILED_CAST,
        /** A row ended before its declared fields did. */
        SHORT_ROW,
        /** A row had fields beyond the declared ones. */
        LONG_ROW,
        EMPTY_ROW,
        /** A record that its loader could read only in part. */
        BAD_RECORD,
        /** A record that its loader could not read, and left out. */
        LOST_RECORD,
        /** A file, or a task's piece of one, that was read only up to some damage. */
        DAMAGED_FILE,
        UTF16_FILE,
        /** A class of the user's called {@code warn}. */
        WARNING,
        /** A class of the user's added to one of Hadoop's counters. */
        COUNTER
    }

    /**
     * An event at one place of a script.
     *
     * @param field the field concerned, or for a short row the first that it lacks, or a class, or a counter's group
     * @param detail the type of a cast, the delimiter of a row, or the name of a warning or counter
     */
    public record Topic(Event event, String alias, String statement, String field, String detail)
            implements Serializable {
        public static Topic at(Origin origin, Event event, String field, String detail) {
            Span span = origin.span();
            return new Topic(event, origin.alias(), span.file().name() + ":" + span.line(), field, detail);
        }

        /** Another event at the same place. */
        public Topic with(Event other, String otherField, String otherDetail) {
            return new Topic(other, alias, statement, otherField, otherDetail);
        }
    }

    Finding plus(Finding later) {
        // A header row makes a poor sample of a fault that other rows have too.
        Finding sampled = count == atFileStart && later.count > later.atFileStart ? later : this;
        return new Finding(topic, count + later.count, atFileStart + later.atFileStart, sampled.sample, sampled.file);
    }
}
