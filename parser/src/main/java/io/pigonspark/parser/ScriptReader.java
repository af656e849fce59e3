package io.pigonspark.parser;

import static java.util.Objects.requireNonNull;

import io.pigonspark.parser.grammar.PigLatinParser.ImportMacrosContext;
import io.pigonspark.parser.grammar.PigLatinParser.MacroCallContext;
import io.pigonspark.parser.grammar.PigLatinParser.MacroDefinitionContext;
import io.pigonspark.parser.grammar.PigLatinParser.StatementContext;
import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.MappedText;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.parser.syntax.Operator;
import io.pigonspark.parser.syntax.Statement;
import io.pigonspark.parser.syntax.TypeSyntax;
import io.pigonspark.parser.syntax.Verb;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads a script one statement at a time, with imports and macro calls expanded. Like Pig it reads no further than it
 * is asked to, so a mistake late in a script does not stop the batches before it.
 */
public final class ScriptReader {

    private static final int MOST_MACRO_CALLS = 20_000;

    private final Parameters parameters;
    private final Macros macros;
    private final ScriptHost host;
    private final Deque<Frame> frames = new ArrayDeque<>();
    private final String substituted;
    private String statementText = "";
    private @Nullable Frame current;
    private final List<String> written = new ArrayList<>();
    private List<FunctionSpec> calls = List.of();
    private int macroCalls;
    private long expandedLength;

    /** The script itself, an imported file or a macro's body. */
    private static final class Frame {
        final MappedText source;
        final String text;
        final StatementParser parser;
        final AliasRenamer renamer;
        final @Nullable String macro;
        int start;
        int position;

        Frame(Span span, Parameters parameters, AliasRenamer renamer, @Nullable String macro) {
            this.source = Preprocessor.run(span, parameters);
            this.text = source.text();
            this.parser = new StatementParser(source);
            this.renamer = renamer;
            this.macro = macro;
        }

        boolean skipToStatement() {
            position = Boundaries.skipGap(text, position);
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

    /** After an error, it goes on with the statement that follows the faulty one. */
    public Optional<Statement> next() {
        while (!isAtEnd()) {
            Frame frame = frames.getFirst();
            current = frame;
            frame.start = frame.position;
            calls = List.of();
            Optional<Statement> statement = command(frame).or(() -> pigLatin(frame));
            if (statement.isPresent()) {
                return statement;
            }
        }
        return Optional.empty();
    }

    private boolean isAtEnd() {
        while (!frames.isEmpty() && !frames.getFirst().skipToStatement()) {
            frames.pop();
        }
        return frames.isEmpty();
    }

    /** Whether the statement last read has brought in others, through a macro or an IMPORT, that are still to come. */
    public boolean isExpanding() {
        return !isAtEnd() && frames.size() > 1;
    }

    /** The script's own Pig Latin that has been read since the last call, with its macros not expanded. */
    public List<String> takeWritten() {
        List<String> statements = List.copyOf(written);
        written.clear();
        return statements;
    }

    /** The statement that {@link #next} last gave, or failed on. */
    public Attempt attempt() {
        Frame frame = requireNonNull(current);
        return Attempt.of(
                frame.source.span(frame.start, frame.position),
                frame.text.substring(frame.start, frame.position),
                frame.renamer,
                calls);
    }

    private Optional<Statement> command(Frame frame) {
        return CommandReader.read(frame.text, frame.start).map(read -> {
            frame.position = read.end();
            Statement.Command command = read.command(frame.source);
            if (frame.macro != null && command.verb() != Verb.REGISTER) {
                throw new ScriptError(
                        ErrorCode.MACRO,
                        command.span(),
                        "a macro cannot hold a shell command",
                        "move it after the macro's call");
            }
            statementText = frame.text.substring(frame.start, read.end());
            return command;
        });
    }

    private Optional<Statement> pigLatin(Frame frame) {
        StatementContext parsed = parse(frame);
        Tokens tokens = new Tokens(frame.source, frame.renamer);
        calls = tokens.calls();
        if (frames.size() == 1) {
            written.add(frame.text.substring(frame.start, frame.position));
        }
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
            statementText = tokens.expanded(frame.text, frame.start, frame.position);
            return Optional.of(statement);
        }
        return Optional.empty();
    }

    private static StatementContext parse(Frame frame) {
        try {
            StatementContext parsed = frame.parser.parseAt(frame.start);
            frame.position = parsed.stop.getStopIndex() + 1;
            return parsed;
        } catch (ScriptError error) {
            frame.position = Boundaries.end(frame.text, frame.start).orElse(frame.text.length());
            throw error;
        }
    }

    private void expand(Macros.Expansion expansion, Span call) {
        if (frames.stream().anyMatch(frame -> expansion.macro().equals(frame.macro))) {
            throw new ScriptError(ErrorCode.MACRO, call, "the macro `" + expansion.macro() + "` calls itself");
        }
        frames.push(new Frame(expansion.body(), expansion.parameters(), expansion.renamer(), expansion.macro()));
        expandedLength += frames.getFirst().text.length();
        if (++macroCalls > MOST_MACRO_CALLS || expandedLength > MappedText.LONGEST) {
            frames.clear();
            throw new ScriptError(
                    ErrorCode.MACRO,
                    call,
                    "the macros expand to more than 20,000 calls or 16 million characters",
                    "split the script");
        }
    }

    private Frame enter(SourceFile file) {
        Frame frame = new Frame(file.span(0, file.text().length()), parameters, new AliasRenamer(), null);
        frames.push(frame);
        return frame;
    }
}
