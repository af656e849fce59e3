package io.pigonspark.submit.assess;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pigonspark.parser.source.Span;
import java.io.IOException;
import java.util.Collection;
import java.util.Locale;
import java.util.stream.Stream;

/** An estate, for a program. */
final class JsonReport {
    private JsonReport() {}

    static String of(Estate estate) throws IOException {
        ObjectMapper json = new ObjectMapper();
        ObjectNode root = json.createObjectNode();
        ObjectNode summary = root.putObject("summary");
        Stream.of(Verdict.values()).forEach(verdict -> summary.put(verdict.toString(), estate.count(verdict)));
        ArrayNode scripts = root.putArray("scripts");
        for (Assessment script : estate.scripts) {
            ObjectNode item = scripts.addObject()
                    .put("path", script.script.toString())
                    .put("verdict", script.verdict().toString());
            ArrayNode findings = item.putArray("findings");
            script.remarks().forEach(remark -> describe(remark, findings.addObject()));
            fill(item.putArray("callers"), script.callers);
            fill(item.putArray("reads"), script.reads);
            fill(item.putArray("writes"), script.writes);
        }
        ArrayNode obstacles = root.putArray("obstacles");
        for (Estate.Obstacle obstacle : estate.obstacles()) {
            fill(
                    obstacles
                            .addObject()
                            .put("kind", kind(obstacle.topic()))
                            .put("subject", obstacle.subject())
                            .putArray("scripts"),
                    obstacle.scripts().stream().map(script -> script.script).toList());
        }
        ArrayNode lineage = root.putArray("lineage");
        estate.lineage.forEach(link -> lineage.addObject()
                .put("from", link.from().script.toString())
                .put("to", link.to().script.toString())
                .put("path", link.path()));
        fill(root.putArray("warnings"), estate.warnings);
        return json.writerWithDefaultPrettyPrinter().writeValueAsString(root) + "\n";
    }

    private static void describe(Remark remark, ObjectNode finding) {
        Span span = remark.span();
        finding.put("kind", kind(remark.topic()))
                .put("blocks", remark.blocks())
                .put("subject", remark.subject())
                .put("file", span == null ? null : span.file().name())
                .put("line", span == null ? null : Integer.valueOf(span.line()))
                .put("message", remark.message())
                .put("hint", remark.hint());
    }

    private static String kind(Remark.Topic topic) {
        return topic.name().toLowerCase(Locale.ROOT);
    }

    private static void fill(ArrayNode array, Collection<?> values) {
        values.forEach(value -> array.add(value.toString()));
    }
}
