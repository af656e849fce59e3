package io.pigonspark.submit.script;

import static java.util.Objects.requireNonNull;

import io.pigonspark.parser.Reference;
import io.pigonspark.parser.ScriptHost;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.parser.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Gives a text for each parameter that has no value, so that the rest of a script can be checked. */
public final class StandIns implements ScriptHost {
    /** Characters of private use, which carry a name through %declare. */
    private static final Pattern MARKED = Pattern.compile("\uE000([^\uE001]*)\uE001");

    private final ScriptHost host;
    private final List<ScriptError> missing = new ArrayList<>();
    private final List<Span> inText = new ArrayList<>();
    private final List<Span> inCode = new ArrayList<>();

    public StandIns(ScriptHost host) {
        this.host = host;
    }

    /** The value of a parameter that has one, though only a run will tell it. */
    public static String unknown(String name) {
        return "\uE000" + name + "\uE001";
    }

    /** With each unknown value as <code>${NAME}</code>. */
    public static String shown(String value) {
        return MARKED.matcher(value).replaceAll("\\${$1}");
    }

    /** The inverse of {@link #shown}, for a value that is handed on to another script. */
    public static String marked(String shown) {
        return shown.replaceAll("\\$\\{([^}]*)}", unknown("$1"));
    }

    /** One for each parameter. */
    public List<ScriptError> missing() {
        return List.copyOf(missing);
    }

    /** Whether a statement, or a macro call that led to it, has a stand-in. */
    public boolean touches(Span statement) {
        return shapes(statement) || has(statement, inText);
    }

    /** Whether one stands for code there, so that the statement may mean something else altogether. */
    public boolean shapes(Span statement) {
        return has(statement, inCode);
    }

    private static boolean has(Span statement, List<Span> places) {
        return Stream.iterate(statement, Objects::nonNull, Span::macroCall)
                .anyMatch(text -> places.stream().anyMatch(text::contains));
    }

    @Override
    public String missing(ScriptError error) {
        if (missing.stream().noneMatch(known -> known.getMessage().equals(error.getMessage()))) {
            missing.add(error);
        }
        return unknown(requireNonNull(error.span()).text().replaceAll("\\W", ""));
    }

    @Override
    public String pasted(String value, Reference reference) {
        String shown = shown(value);
        // A macro's argument holds a stand-in that is shown already.
        if (shown.equals(value) && !(reference.place().macroCall() != null && value.contains("${"))) {
            return value;
        }
        boolean isText = reference.isQuoted() || reference.command().isPresent();
        (isText ? inText : inCode).add(reference.place());
        // It fits as a number, as an expression and at the end of a name.
        return isText ? shown : MARKED.matcher(value).replaceAll("1");
    }

    /** A command must not run with a stand-in. */
    @Override
    public String outputOf(String command, Span span) {
        return missing.isEmpty() ? host.outputOf(command, span) : unknown("command");
    }

    @Override
    public SourceFile imported(String path, Span span) {
        return host.imported(path, span);
    }

    @Override
    public void warn(ScriptError notice) {
        host.warn(notice);
    }
}
