package io.pigonspark.parser;

import io.pigonspark.parser.grammar.PigLatinParser.ImportMacrosContext;
import io.pigonspark.parser.grammar.PigLatinParser.MacroCallContext;
import io.pigonspark.parser.grammar.PigLatinParser.MacroDefinitionContext;
import io.pigonspark.parser.grammar.PigLatinParser.StatementContext;
import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.MappedText;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.parser.syntax.Operator;
import io.pigonspark.parser.syntax.Statement;
import io.pigonspark.parser.syntax.TypeSyntax;
import io.pigonspark.parser.syntax.Verb;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a script one statement at a time, with imports and macro calls expanded. Like Pig it reads no further than it
 * is asked to, so a mistake late in a script does not stop the batches before it.
 */
public final class ScriptReader {
    private static final Pattern GAP = Pattern.compile("(?:[\\s;]++|--.*|#!.*|/\\*(?s:.*?)\\*/)*+");

    private final Parameters parameters;
    private final Macros macros;
    private final ScriptHost host;
    private final Deque<Frame> frames = new ArrayDeque<>();
    private final String substituted;
    private String statementText = "";

    /** The script itself, an imported file or a macro's body. */
    private static final class Frame {
        final MappedText source;
        final String text;
        final StatementParser parser;
        final AliasRenamer renamer;
        final @Nullable String macro;
        int position;

        Frame(Span span, Parameters parameters, AliasRenamer renamer, @Nullable String macro) {
            this.source = Preprocessor.run(span, parameters);
            this.text = source.text();
            this.parser = new StatementParser(source);
            this.renamer = renamer;
            this.macro = macro;
        }

        boolean skipToStatement() {
            Matcher gap = GAP.matcher(text).region(position, text.length());
            position = gap.lookingAt() ? gap.end() : position;
            return position < text.length();
        }
    }

    /** Substitutes the whole script's parameters at once, as Pig does before it runs any of it. */
    public ScriptReader(SourceFile script, Parameters parameters, Macros macros, ScriptHost host) {
        this.parameters = parameters;
        this.macros = macros;
        this.host = host;
        this.substituted = enter(script).text;
    }

    /** Reads a schema that stands in a string, such as a loader's argument at {@code place}. */
    public static List<TypeSyntax.Member> schema(String text, Span place) {

        MappedText source = new MappedText(place.file(), place.macroCall());
        source.substitute(place.start(), place.end(), "LOAD '' AS (" + text + ");");
        StatementContext parsed = new StatementParser(source).parseAt(0);
        Statement.Assign load =
                (Statement.Assign) new StatementBuilder(new Tokens(source, new AliasRenamer())).visit(parsed);
        return ((Operator.Load) load.operator()).schema();
    }

    /** The script with its parameters substituted. */
    public String substituted() {
        return substituted;
    }

    /** The text of the statement last read, as it stands after macro expansion. */
    public String statementText() {
        return statementText;
    }

    public Optional<Statement> next() {
        while (!frames.isEmpty()) {
            Frame frame = frames.getFirst();
            if (!frame.skipToStatement()) {
                frames.pop();
                continue;
            }
            Optional<Statement> statement = command(frame).or(() -> pigLatin(frame));
            if (statement.isPresent()) {
                return statement;
            }
        }
        return Optional.empty();
    }

    private Optional<Statement> command(Frame frame) {
        return CommandReader.read(frame.text, frame.position, frame.source).map(read -> {
            if (frame.macro != null && read.command().verb() != Verb.REGISTER) {
                throw new ScriptError(
                        ErrorCode.MACRO,
                        read.command().span(),
                        "a macro cannot hold a shell command",
                        "move it after the macro's call");
            }
            statementText = frame.text.substring(frame.position, read.end());
            frame.position = read.end();
            return read.command();
        });
    }

    private Optional<Statement> pigLatin(Frame frame) {
        int start = frame.position;
        StatementContext parsed = frame.parser.parseAt(start);
        frame.position = parsed.stop.getStopIndex() + 1;
        Tokens tokens = new Tokens(frame.source, frame.renamer);
        if (parsed instanceof MacroDefinitionContext definition) {
            if (frame.macro != null) {
                throw new ScriptError(
                        ErrorCode.MACRO, tokens.span(definition), "a macro cannot be defined inside another");
            }
            macros.define(definition, tokens);
        } else if (parsed instanceof MacroCallContext call) {
            expand(macros.expand(call, tokens, parameters, frame.renamer), tokens.span(call));
        } else if (parsed instanceof ImportMacrosContext imported) {
            Location location = tokens.location(imported.STRING().getSymbol());
            SourceFile file = host.imported(location.path(), location.span());
            if (macros.isFirstImport(file)) {
                enter(file);
            }
        } else {
            Statement statement = new StatementBuilder(tokens).visit(parsed);
            statementText = tokens.expanded(frame.text, start, frame.position);
            return Optional.of(statement);
        }
        return Optional.empty();
    }

    private void expand(Macros.Expansion expansion, Span call) {
        if (frames.stream().anyMatch(frame -> expansion.macro().equals(frame.macro))) {
            throw new ScriptError(ErrorCode.MACRO, call, "the macro `" + expansion.macro() + "` calls itself");
        }
        frames.push(new Frame(expansion.body(), expansion.parameters(), expansion.renamer(), expansion.macro()));
    }

    private Frame enter(SourceFile file) {
        Frame frame = new Frame(file.span(0, file.text().length()), parameters, new AliasRenamer(), null);
        frames.push(frame);
        return frame;
    }
}
