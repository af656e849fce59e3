package io.pigonspark.parser;

import static java.util.Objects.requireNonNull;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.MappedText;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.source.Spelling;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The values of {@code $NAME}. A macro call or a nested script has a scope of its own over its caller's. */
public final class Parameters {
    static final String NAME = "_*[a-zA-Z][a-zA-Z0-9_]*";
    /** A reference, with the name in group 1 or 2, or an escaped dollar sign. */
    static final Pattern REFERENCE = Pattern.compile("\\\\\\$|\\$\\{(" + NAME + ")}|\\$(" + NAME + ")");

    private static final Pattern ASSIGNMENT = Pattern.compile("\\G(?:\\s|#.*)*+(" + NAME + ")[ \t]*=[ \t]*");
    private static final Pattern NOTHING = Pattern.compile("(?:\\s|#.*)*+");
    private static final Pattern REST_OF_LINE = Pattern.compile(".*");
    static final Pattern QUOTED = Pattern.compile("'(?:[^'\\\\]++|\\\\'?+)*+'|\"(?:[^\"\\\\]++|\\\\\"?+)*+\"|`[^`]*+`");

    private final Map<String, String> values = new HashMap<>();
    private final @Nullable Parameters outer;
    private final ScriptHost host;

    public Parameters(ScriptHost host) {
        this(null, host);
    }

    private Parameters(@Nullable Parameters outer, ScriptHost host) {
        this.outer = outer;
        this.host = host;
    }

    public Parameters nested() {
        return new Parameters(this, host);
    }

    /** Takes the {@code NAME=VALUE} lines of a parameter file, or the one of a {@code -p} flag. */
    public void assignAll(SourceFile assignments) {
        String text = assignments.text();
        int position = 0;
        for (Matcher name = ASSIGNMENT.matcher(text); name.find(position); ) {
            Matcher value = QUOTED.matcher(text).region(name.end(), text.length());
            if (!value.lookingAt()) {
                value.usePattern(REST_OF_LINE).lookingAt();
            }
            assign(name.group(1), assignments.span(value.start(), value.end()));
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

    /** Sets a parameter to a value as written: bare, quoted, or a command in backticks. */
    void assign(String name, Span written) {
        String text = written.text();
        if (!QUOTED.matcher(text).matches()) {
            put(name, substituted(written));
            return;
        }
        String quote = text.substring(0, 1);
        String inner =
                substituted(new Span(written.file(), written.start() + 1, written.end() - 1, written.macroCall()));
        put(name, quote.equals("`") ? host.outputOf(inner, written).trim() : inner.replace("\\" + quote, quote));
    }

    void put(String name, String value) {
        values.put(name, value);
    }

    @Nullable
    String get(String name) {
        String value = values.get(name);
        return value != null || outer == null ? value : outer.get(name);
    }

    /** Appends a stretch of source with its references replaced. */
    void substitute(Span source, MappedText out) {
        Matcher reference = REFERENCE.matcher(source.file().text()).region(source.start(), source.end());
        int copied = source.start();
        while (reference.find()) {
            out.copy(copied, reference.start());
            String name = reference.group(1) != null ? reference.group(1) : reference.group(2);
            String value = name == null ? "$" : get(name);
            if (value == null) {
                throw undefined(
                        requireNonNull(name),
                        new Span(source.file(), reference.start(), reference.end(), source.macroCall()));
            }
            // Pig unescapes after it has substituted, so a value can hold an escaped dollar sign too.
            out.substitute(reference.start(), reference.end(), value.replace("\\$", "$"));
            copied = reference.end();
        }
        out.copy(copied, source.end());
    }

    private String substituted(Span source) {
        MappedText out = new MappedText(source.file(), null);
        substitute(source, out);
        return out.text();
    }

    private ScriptError undefined(String name, Span span) {
        Set<String> known = new TreeSet<>();
        for (Parameters scope = this; scope != null; scope = scope.outer) {
            known.addAll(scope.values.keySet());
        }
        String advice = "pass -p " + name + "=VALUE or add a %default; for a plain dollar sign write \\$";
        return new ScriptError(
                ErrorCode.PARAMETER,
                span,
                "the parameter `" + name + "` has no value",
                Spelling.suggest(name, known).orElse(advice));
    }
}
