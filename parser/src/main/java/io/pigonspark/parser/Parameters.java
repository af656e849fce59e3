package io.pigonspark.parser;

import static java.util.Objects.requireNonNull;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.MappedText;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Secrets;
import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.source.Spelling;
import io.pigonspark.parser.syntax.Verb;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The values of {@code $NAME}. A macro call or a nested script has a scope of its own over its caller's. */
public final class Parameters {
    static final String NAME = "_*[a-zA-Z][a-zA-Z0-9_]*";

    /** A reference, with the name in group 1 or 2, or an escaped dollar sign. */
    static final Pattern REFERENCE = Pattern.compile("\\\\\\$|\\$\\{(" + NAME + ")}|\\$(" + NAME + ")");

    static final Pattern QUOTED = Pattern.compile("'(?:[^'\\\\]++|\\\\'?+)*+'|\"(?:[^\"\\\\]++|\\\\\"?+)*+\"|`[^`]*+`");

    private static final Pattern ASSIGNMENT = Pattern.compile("\\G(?:\\s|#.*)*+(" + NAME + ")[ \t]*=[ \t]*");
    private static final Pattern NOTHING = Pattern.compile("(?:\\s|#.*)*+");
    private static final Pattern REST_OF_LINE = Pattern.compile(".*");
    private static final Pattern END_OF_STATEMENT = Pattern.compile("[ \t]*(?:;|--|$)", Pattern.MULTILINE);

    private final Map<String, Value> values = new HashMap<>();
    private final @Nullable Parameters outer;
    private final ScriptHost host;
    private final boolean declaresInOuter;

    /**
     * @param isText whether a program has given it, so that it must not end the string that it stands in
     * @param bare where it was written without quotes, if it was
     */
    private record Value(
            String text,
            boolean isText,
            boolean isDefault,
            @Nullable Span bare) {}

    public Parameters(ScriptHost host) {
        this(null, host, false);
    }

    private Parameters(@Nullable Parameters outer, ScriptHost host, boolean declaresInOuter) {
        this.outer = outer;
        this.host = host;
        this.declaresInOuter = declaresInOuter;
    }

    public Parameters nested() {
        return nested(host);
    }

    public Parameters nested(ScriptHost other) {
        return new Parameters(this, other, false);
    }

    /** A scope for one input of a session. What it declares lasts, and its %default replaces an earlier input's. */
    public Parameters forOneInput() {
        return new Parameters(this, host, true);
    }

    /** Takes the {@code NAME=VALUE} lines of a parameter file, or the one of a {@code -p} flag. */
    public void assignAll(SourceFile assignments) {
        String text = assignments.text();
        Secrets.noteAssignments(text);
        int position = 0;
        for (Matcher name = ASSIGNMENT.matcher(text); name.find(position); ) {
            Matcher value = QUOTED.matcher(text).region(name.end(), text.length());
            if (!value.lookingAt()) {
                value.usePattern(REST_OF_LINE).lookingAt();
            }
            set(name.group(1), value(assignments.span(value.start(), value.end()), false));
            position = value.end();
        }
        Matcher rest = NOTHING.matcher(text).region(position, text.length());
        if (rest.lookingAt() && rest.end() < text.length()) {
            throw new ScriptError(
                    ErrorCode.PARAMETER,
                    assignments.span(rest.end(), text.length()),
                    "expected NAME=VALUE",
                    "quote a value that has spaces: NAME='two words'");
        }
    }

    /** Sets a parameter to a program's value. Between quotes it stays text, whatever quotes and backslashes it has. */
    public void putText(String name, String text) {
        set(name, new Value(text, true, false, null));
    }

    public Optional<String> valueOf(String name) {
        return Optional.ofNullable(get(name)).map(value -> value.text.replace("\\$", "$"));
    }

    /** The text that a value stands for between quotes, unless it would end the string or has a bad escape. */
    public static Optional<String> asText(String value) {
        String quoted = "'" + value.replace("\\$", "$") + "'";
        return quoted.matches("'(?:[^'\\\\\r\n]++|\\\\[ntrbf\\\\']|\\\\u\\p{XDigit}{4})*+'")
                ? Optional.of(Quoting.unquote(quoted, new SourceFile("", "").span(0, 0)))
                : Optional.empty();
    }

    public Set<String> names() {
        Set<String> names = outer == null ? new TreeSet<>() : outer.names();
        names.addAll(values.keySet());
        return names;
    }

    void put(String name, String code) {
        values.put(name, new Value(code, false, false, null));
    }

    /** %declare or %default. */
    void declare(String name, Span written, boolean isDefault) {
        Value known = get(name);
        if (!isDefault || known == null || (declaresInOuter && known.isDefault && !values.containsKey(name))) {
            Value value = value(written, isDefault);
            set(name, new Value(host.declared(name, value.text, isDefault), value.isText, isDefault, value.bare));
            if (declaresInOuter) {
                requireNonNull(outer).values.put(name, values.get(name));
            }
        }
    }

    /** Whether a stretch of source refers to a value that must stay text. */
    boolean bringsText(Span source) {
        return REFERENCE
                .matcher(source.text())
                .results()
                .map(Parameters::name)
                .filter(Objects::nonNull)
                .map(this::get)
                .anyMatch(value -> value != null && value.isText);
    }

    /** Appends a stretch of a script, which begins outside any string, with its references replaced. */
    void substitute(Span source, MappedText out) {
        substitute(source, out, true);
    }

    /** A value as written: bare, quoted, or a command in backticks. */
    private Value value(Span written, boolean isDefault) {
        String text = written.text();
        if (!QUOTED.matcher(text).matches()) {
            return new Value(substituted(written), bringsText(written), isDefault, written);
        }
        String quote = text.substring(0, 1);
        String inner =
                substituted(new Span(written.file(), written.start() + 1, written.end() - 1, written.macroCall()));
        return new Value(
                quote.equals("`") ? host.outputOf(inner, written).trim() : inner.replace("\\" + quote, quote),
                bringsText(written),
                isDefault,
                null);
    }

    private void set(String name, Value value) {
        Secrets.note(name, value.text.replace("\\$", "$"));
        values.put(name, value);
    }

    private @Nullable Value get(String name) {
        Value value = values.get(name);
        return value != null || outer == null ? value : outer.get(name);
    }

    private static @Nullable String name(MatchResult reference) {
        return reference.group(1) != null ? reference.group(1) : reference.group(2);
    }

    private void substitute(Span source, MappedText out, boolean isScript) {
        Matcher reference = REFERENCE.matcher(source.file().text()).region(source.start(), source.end());
        int copied = source.start();
        while (reference.find()) {
            out.copy(copied, reference.start());
            String name = name(reference);
            Span place = new Span(source.file(), reference.start(), reference.end(), source.macroCall());
            String value = name == null ? "$" : pasted(name, place, isScript ? source : null);
            out.substitute(
                    place.start(), place.end(), isScript ? host.pasted(value, new Reference(place, source)) : value);
            copied = reference.end();
        }
        out.copy(copied, source.end());
    }

    private String pasted(String name, Span place, @Nullable Span script) {
        Value value = get(name);
        String text = place.file().text();
        if (value == null) {
            String advice = "pass it (-p " + name
                    + "=VALUE on the command line) or add a %default; for a plain dollar sign write \\$";
            if (script == null && !Secrets.masked(text).regionMatches(place.start(), text, place.start(), 1)) {
                return host.missing(new ScriptError(
                        ErrorCode.PARAMETER,
                        place,
                        "a dollar sign in this secret is read as a parameter",
                        "write it as \\$"));
            }
            return host.missing(new ScriptError(
                    ErrorCode.PARAMETER,
                    place,
                    "the parameter `" + name + "` has no value",
                    Spelling.suggest(name, names()).orElse(advice)));
        }
        if (value.isText) {
            return script == null ? value.text : keptAsText(value.text, new Reference(place, script));
        }
        if (value.bare != null
                && value.text.endsWith(";")
                && !END_OF_STATEMENT
                        .matcher(text)
                        .region(place.end(), text.length())
                        .lookingAt()) {
            host.warn(new ScriptError(
                    ErrorCode.PARAMETER,
                    value.bare,
                    "the semicolon is part of the value of `" + name + "`, which goes into " + place,
                    "leave it out, or put the value in quotes"));
        }
        // Pig unescapes after it has substituted, so a value can hold an escaped dollar sign too.
        return value.text.replace("\\$", "$");
    }

    private static String keptAsText(String text, Reference reference) {
        Optional<Verb> command = reference.command();
        if (command.equals(Optional.of(Verb.SH)) && !text.matches("[\\p{L}\\p{N}_ @%+=:,./-]*")) {
            throw new ScriptError(
                    ErrorCode.PARAMETER,
                    reference.place(),
                    "the shell would read this value as code",
                    "run the program from your own code");
        }
        if (reference.isQuoted()) {
            return command.isPresent() ? Quoting.escapedInCommand(text) : Quoting.escaped(text);
        }
        // Two minus signs would open a comment.
        return text.startsWith("-") && command.isEmpty() ? " " + text : text;
    }

    private String substituted(Span source) {
        MappedText out = new MappedText(source.file(), null);
        substitute(source, out, false);
        return out.text();
    }
}
