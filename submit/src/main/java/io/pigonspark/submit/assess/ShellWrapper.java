package io.pigonspark.submit.assess;

import io.pigonspark.submit.script.StandIns;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Finds the calls of Pig in a shell script or a crontab, by reading alone. */
final class ShellWrapper {
    private static final String SUBSTITUTION = "\\$\\((?:[^()]++|\\([^()]*+\\))*+\\)|`[^`]*+`";
    private static final String DOUBLE_QUOTED = "\"((?:" + SUBSTITUTION + "|[^\"\\\\$`]++|\\\\.|[$`])*+)\"";
    private static final Pattern TOKEN = Pattern.compile(
            "#[^\n]*|(?<end>[;&|\n()])|(?<word>(?:'[^']*+'|" + DOUBLE_QUOTED + "|" + SUBSTITUTION
                    + "|\\\\.|[^\\s;&|()])++)",
            Pattern.DOTALL);
    private static final Pattern PIECE =
            Pattern.compile("'([^']*+)'|" + DOUBLE_QUOTED + "|(?:" + SUBSTITUTION + "|[^'\"])++", Pattern.DOTALL);
    private static final Pattern EXPANSION =
            Pattern.compile("\\\\(.)|\\$\\{(\\w+)(?::?[-=]([^}]*+)|[^}]*+)}|\\$(\\w+|[@*])|" + SUBSTITUTION);
    private static final Pattern ASSIGNMENT = Pattern.compile("(?s)(\\w+)=(.*)");

    private final Map<String, String> variables = new HashMap<>();

    private ShellWrapper() {}

    static List<Call> calls(Path file, String text) {
        ShellWrapper wrapper = new ShellWrapper();
        List<Call> calls = new ArrayList<>();
        List<String> words = new ArrayList<>();
        for (Matcher token = TOKEN.matcher(text.replace("\r\n", "\n").replace("\\\n", " ") + "\n"); token.find(); ) {
            if (token.group("word") != null) {
                words.addAll(wrapper.expanded(token.group("word")));
            } else if (token.group("end") != null) {
                wrapper.command(file, words).ifPresent(calls::add);
                words.clear();
            }
        }
        return calls;
    }

    private Optional<Call> command(Path file, List<String> words) {
        for (int i = 0; i < words.size() && !words.get(0).matches("echo|printf"); i++) {
            Matcher assignment = ASSIGNMENT.matcher(words.get(i));
            if (assignment.matches()) {
                variables.put(assignment.group(1), assignment.group(2));
            } else if (StandIns.shown(words.get(i))
                    .matches("(.*/)?(pig|pig-on-spark|\\$\\{PIG(_BIN|_CMD|_COMMAND)?})")) {
                List<String> arguments =
                        new ArrayList<>(List.of(StringUtils.split(variables.getOrDefault("PIG_OPTS", ""))));
                arguments.addAll(words.subList(i + 1, words.size()));
                return Call.of(
                        file, arguments, List.of(StringUtils.split(variables.getOrDefault("PIG_CLASSPATH", ""), ':')));
            }
        }
        return Optional.empty();
    }

    /** A variable outside quotes can stand for several words. */
    private List<String> expanded(String word) {
        String text = PIECE.matcher(word)
                .results()
                .map(piece -> piece.group(1) != null
                        ? piece.group(1)
                        : substituted(piece.group(2) != null ? piece.group(2) : piece.group()))
                .collect(Collectors.joining());
        return word.matches("\\$\\{?\\w+}?") ? List.of(StringUtils.split(text)) : List.of(text);
    }

    private String substituted(String text) {
        return EXPANSION.matcher(text).replaceAll(found -> {
            String name = found.group(2) != null ? found.group(2) : found.group(4);
            String value = found.group(1) != null
                    ? found.group(1)
                    : name == null
                            ? StandIns.unknown("command")
                            : variables.getOrDefault(
                                    name,
                                    found.group(3) != null ? substituted(found.group(3)) : StandIns.unknown(name));
            // Variables that double each other would otherwise fill the memory.
            return Matcher.quoteReplacement(StringUtils.left(value, 10_000));
        });
    }
}
