package io.pigonspark.parser;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.MappedText;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Obeys %declare and %default and substitutes parameters, everywhere but in comments and macro definitions. */
final class Preprocessor {
    private static final String COMMENT = "--.*|#!.*|/\\*(?s:.*?)\\*/";
    private static final String STRING = "'(?:[^'\\\\]++|\\\\.)*+'|`[^`]*+`";
    private static final Pattern LANDMARK = Pattern.compile(
            "(?<comment>" + COMMENT + ")"
                    + "|%(?<directive>declare|default)\\b"
                    + "|(?<macro>\\bdefine\\s+" + Parameters.NAME + "\\s*\\()"
                    // A glob in a command's path opens no comment.
                    + "|^[ \t]*(?:register|fs|sh|rmf?|ls|cat|cp|mv)(?:[ \t]++(?![=]|--|/\\*)[^\\s;'\"]++)+"
                    + "|" + STRING + "|\"[^\"\r\n]*+\"",
            Pattern.CASE_INSENSITIVE | Pattern.MULTILINE);
    private static final Pattern BRACE = Pattern.compile(COMMENT + "|" + STRING + "|[{};]");
    private static final Pattern DIRECTIVE =
            Pattern.compile("[ \t]+(" + Parameters.NAME + ")[ \t]*+(" + Parameters.QUOTED.pattern() + "|\\S+)");

    private final Span source;
    private final Parameters parameters;
    private final MappedText out;
    private final String text;

    private Preprocessor(Span source, Parameters parameters) {
        this.source = source;
        this.parameters = parameters;
        this.out = new MappedText(source.file(), source.macroCall());
        this.text = source.file().text();
    }

    static MappedText run(Span source, Parameters parameters) {
        return new Preprocessor(source, parameters).run();
    }

    private MappedText run() {
        Matcher landmark = LANDMARK.matcher(text);
        int done = source.start();
        int searched = done;
        while (landmark.region(searched, source.end())
                .useAnchoringBounds(false)
                .useTransparentBounds(true)
                .find()) {
            searched = landmark.end();
            if (landmark.group("directive") != null) {
                parameters.substitute(span(done, landmark.start()), out);
                searched = directive(landmark);
                done = searched;
            } else if (landmark.group("comment") != null || landmark.group("macro") != null) {
                parameters.substitute(span(done, landmark.start()), out);
                searched = landmark.group("macro") != null ? endOfMacro(searched) : searched;
                out.copy(landmark.start(), searched);
                done = searched;
            }
        }
        parameters.substitute(span(done, source.end()), out);
        return out;
    }

    private int directive(Matcher keyword) {
        Matcher directive = DIRECTIVE.matcher(text).region(keyword.end(), source.end());
        if (!directive.lookingAt()) {
            throw new ScriptError(
                    ErrorCode.PARAMETER,
                    span(keyword.start(), keyword.end()),
                    "expected a name and a value",
                    "for example: " + keyword.group() + " DAY '2024-03-01'");
        }
        parameters.declare(
                directive.group(1),
                span(directive.start(2), directive.end(2)),
                keyword.group("directive").equalsIgnoreCase("default"));
        return directive.end();
    }

    private int endOfMacro(int from) {
        int depth = 0;
        for (Matcher brace = BRACE.matcher(text).region(from, source.end()); brace.find(); ) {
            String found = brace.group();
            depth += found.equals("{") ? 1 : found.equals("}") ? -1 : 0;
            if (depth <= 0 && (found.equals("}") || found.equals(";"))) {
                return brace.end();
            }
        }
        return source.end();
    }

    private Span span(int start, int end) {
        return new Span(source.file(), start, end, source.macroCall());
    }
}
