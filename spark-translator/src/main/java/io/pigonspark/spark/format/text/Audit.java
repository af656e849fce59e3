package io.pigonspark.spark.format.text;

import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.types.Field;
import io.pigonspark.spark.findings.Finding;
import io.pigonspark.spark.findings.Finding.Event;
import io.pigonspark.spark.findings.Finding.Topic;
import io.pigonspark.spark.findings.Findings;
import io.pigonspark.spark.format.Loader;
import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.value.Texts;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Notes the rows and values of a text file that do not fit what the LOAD declares.
 *
 * @param fields the declared names; none if there is no schema
 */
record Audit(Findings findings, Topic records, List<String> fields, String delimiter) implements Serializable {
    static Audit of(Session session, Relation.Load load, String path, TextOptions options) {
        List<Field> declared = options.wholeLines() ? List.of() : load.schema().fields();
        return new Audit(
                session.findings(),
                Topic.at(load.origin(), Event.RECORD_READ, path, ""),
                IntStream.range(0, declared.size())
                        .mapToObj(i -> Objects.toString(declared.get(i).name(), "$" + i))
                        .toList(),
                Character.toString(options.delimiter() & 0xFF));
    }

    void read(long count) {
        findings.add(new Finding(records, count, 0, "", ""));
    }

    /** {@code first} is the file's first line, or empty for a piece from its middle. */
    void pieceBegins(String file, UTF8String first) {
        Findings.readingFrom(file, first.toString());
        if (first.numBytes() >= 2
                && (Texts.byteAt(first, 0) & Texts.byteAt(first, 1) & 0xFF) == 0xFE
                && Texts.byteAt(first, 0) != Texts.byteAt(first, 1)) {
            findings.note(topic(Event.UTF16_FILE, "", ""), first);
        }
    }

    void otherWidth(Lines lines, int line, int width) {
        UTF8String text = lines.text(line);
        Topic topic = text.numBytes() == 0
                ? topic(Event.EMPTY_ROW, "", "")
                : width < fields.size()
                        ? topic(Event.SHORT_ROW, fields.get(width), delimiter)
                        : topic(Event.LONG_ROW, fields.get(fields.size() - 1), delimiter);
        findings.note(topic, text);
    }

    void unfinished(Path file, UTF8String start) {
        findings.add(new Finding(topic(Event.LOST_RECORD, "", ""), 1, 0, start.toString(), file.toString()));
    }

    void failedCast(Loader.Column column, UTF8String text) {
        findings.note(
                topic(
                        Event.FAILED_CAST,
                        fields.get(column.position()),
                        column.type().kind().toString()),
                text);
    }

    private Topic topic(Event event, String field, String detail) {
        return new Topic(event, records.alias(), records.statement(), field, detail);
    }
}
