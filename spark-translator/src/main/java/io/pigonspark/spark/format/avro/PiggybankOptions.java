package io.pigonspark.spark.format.avro;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.spark.format.records.Arguments;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The arguments of piggybank's AvroStorage: names and values in turn, or one JSON object. */
final class PiggybankOptions {
    private static final List<String> SWITCHES = List.of("no_schema_check", "ignore_bad_files", "multiple_schemas");
    private static final List<String> VALUED =
            List.of("schema", "schema_uri", "same", "data", "schema_file", "nullable", "index", "debug");
    private static final String FIELD = "field\\d+";

    private final FunctionSpec spec;
    private final Map<String, String> values = new HashMap<>();

    PiggybankOptions(FunctionSpec spec) {
        this.spec = spec;
        List<String> arguments = spec.arguments();
        if (arguments.size() == 1 && arguments.get(0).trim().startsWith("{")) {
            readObject(arguments.get(0));
        } else {
            readList(arguments.iterator());
        }
    }

    boolean has(String name) {
        return values.containsKey(name);
    }

    Optional<String> get(String name) {
        return Optional.ofNullable(values.get(name));
    }

    boolean hasFields() {
        return values.keySet().stream().anyMatch(name -> name.matches(FIELD));
    }

    private void readList(Iterator<String> arguments) {
        while (arguments.hasNext()) {
            String name = arguments.next().trim().toLowerCase(Locale.ROOT);
            if (SWITCHES.contains(name)) {
                values.put(name, "");
                continue;
            }
            checkName(name);
            if (!arguments.hasNext()) {
                throw Arguments.error(spec, "needs a value after '" + name + "'", null);
            }
            String value = arguments.next().trim();
            // Pig looks this value up as a system property, so even 'true' is false.
            values.put(name, name.equals("nullable") ? "false" : value);
        }
    }

    private void readObject(String json) {
        try {
            for (Map.Entry<String, JsonNode> option :
                    new ObjectMapper().readTree(json).properties()) {
                String name = option.getKey().trim().toLowerCase(Locale.ROOT);
                JsonNode value = option.getValue();
                checkName(name);
                values.put(name, value.isTextual() ? value.textValue().trim() : value.toString());
            }
        } catch (JsonProcessingException e) {
            throw Arguments.error(spec, "cannot read its options as JSON: " + e.getOriginalMessage(), null);
        }
    }

    private void checkName(String name) {
        if (!VALUED.contains(name) && !name.matches(FIELD)) {
            throw Arguments.error(
                    spec,
                    "has no option '" + name + "'",
                    "those with a value are " + String.join(", ", VALUED) + " and field0, field1...; those without, "
                            + "which JSON cannot hold, are " + String.join(", ", SWITCHES));
        }
    }
}
