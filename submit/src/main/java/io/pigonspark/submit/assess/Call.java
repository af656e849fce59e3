package io.pigonspark.submit.assess;

import io.pigonspark.submit.script.StandIns;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * One way in which a script is started.
 *
 * @param caller the workflow or wrapper, if there is one
 * @param script its path as the caller writes it
 * @param assignments each as for -p
 * @param jars the paths and globs that are on its class path
 */
record Call(
        @Nullable Path caller,
        String script,
        List<String> assignments,
        List<String> parameterFiles,
        Map<String, String> properties,
        List<String> jars) {
    private static final Pattern FLAG = Pattern.compile(
            "--?(p|param|m|param_file|f|file|x|exectype|P|propertyFile|l|logfile|d|debug|t|optimizer_off|4|log4jconf|g|embedded|D)");

    /** From Pig's arguments. A vendor's own flags are passed over. */
    static Optional<Call> of(Path caller, List<String> arguments, List<String> jars) {
        List<String> scripts = new ArrayList<>();
        List<String> assignments = new ArrayList<>();
        List<String> files = new ArrayList<>();
        Map<String, String> properties = new LinkedHashMap<>();
        Consumer<String> property =
                text -> properties.put(StringUtils.substringBefore(text, "="), StringUtils.substringAfter(text, "="));
        for (Iterator<String> words = arguments.iterator(); words.hasNext(); ) {
            String word = words.next();
            Matcher flag = FLAG.matcher(word);
            if (word.matches("-e|--?execute")) {
                return Optional.empty();
            } else if (flag.matches() && words.hasNext()) {
                String value = words.next();
                switch (flag.group(1)) {
                    case "p", "param" ->
                        assignments.add(value.replace(
                                StandIns.unknown("command"),
                                StandIns.unknown(StringUtils.substringBefore(value, "="))));
                    case "m", "param_file" -> files.add(value);
                    case "f", "file" -> scripts.add(0, value);
                    case "D" -> property.accept(value);
                    default -> {}
                }
            } else if (word.startsWith("-D")) {
                property.accept(word.substring(2));
            } else if (word.matches("(?s)[^-].*\\.(pig|piglatin|py|js|groovy)")) {
                scripts.add(word);
            }
        }
        assignments.removeIf(assignment -> !assignment.matches("(?s)_*[a-zA-Z]\\w*=.*"));
        return scripts.stream()
                .findFirst()
                .map(script -> new Call(caller, script, assignments, files, properties, jars));
    }

    /** This call, with another's parameters and properties where it has none of its own. */
    Call over(Call common) {
        Map<String, String> merged = new LinkedHashMap<>(common.properties);
        merged.putAll(properties);
        return new Call(
                caller,
                script,
                Stream.concat(common.assignments.stream(), assignments.stream()).toList(),
                Stream.concat(common.parameterFiles.stream(), parameterFiles.stream())
                        .toList(),
                merged,
                jars);
    }
}
