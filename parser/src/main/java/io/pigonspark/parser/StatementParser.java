package io.pigonspark.parser;

import static java.util.Objects.requireNonNull;

import io.pigonspark.parser.grammar.PigLatinLexer;
import io.pigonspark.parser.grammar.PigLatinParser;
import io.pigonspark.parser.grammar.PigLatinParser.StatementContext;
import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.MappedText;
import io.pigonspark.parser.source.ScriptError;
import java.nio.CharBuffer;
import java.util.Locale;
import java.util.Set;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CodePointBuffer;
import org.antlr.v4.runtime.CodePointCharStream;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/** Runs the grammar on one statement of a text. */
final class StatementParser {
    private static final int DEEPEST = 500;
    private static final int MOST_OPERATORS = 20_000;
    private static final Set<String> OPERATORS =
            Set.of("+", "-", "*", "/", "%", "?", "#", ".", "and", "or", "not", "case");

    private final MappedText source;
    private final CharStream characters;

    StatementParser(MappedText source) {
        this.source = source;
        this.characters = characters(source.text());
    }

    /** Read as UTF-16 units, so that a token's offsets are those of the Java string. */
    static CharStream characters(String text) {
        return CodePointCharStream.fromBuffer(CodePointBuffer.withChars(CharBuffer.wrap(text.toCharArray())));
    }

    StatementContext parseAt(int offset) {
        characters.seek(offset);
        PigLatinLexer lexer = new ShallowLexer();
        CommonTokenStream tokens = new CommonTokenStream(lexer);
        PigLatinParser parser = new PigLatinParser(tokens);
        parser.removeErrorListeners();
        parser.setErrorHandler(new BailErrorStrategy());
        try {
            // The quick mode reads nearly every statement. The exact one has the last word on an error.
            parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
            return parser.statement();
        } catch (ParseCancellationException quickFailure) {
            parser.reset();
            parser.getInterpreter().setPredictionMode(PredictionMode.LL);
            try {
                return parser.statement();
            } catch (ParseCancellationException failure) {
                throw new SyntaxErrors(source, tokens)
                        .explain((RecognitionException) requireNonNull(failure.getCause()));
            }
        }
    }

    /** Refuses brackets so deep that parsing them would take minutes, and running them overflow a stack. */
    private final class ShallowLexer extends PigLatinLexer {
        private int depth;
        private int operators;

        ShallowLexer() {
            super(characters);
        }

        @Override
        public Token nextToken() {
            Token token = super.nextToken();
            depth += switch (token.getText()) {
                case "(", "[", "{" -> 1;
                case ")", "]", "}" -> -1;
                default -> 0;
            };
            // Each is a level of the syntax tree, with brackets or without.
            operators += OPERATORS.contains(token.getText().toLowerCase(Locale.ROOT)) ? 1 : 0;
            if (operators > MOST_OPERATORS) {
                throw new ScriptError(
                        ErrorCode.SYNTAX,
                        source.span(token.getStartIndex(), token.getStopIndex() + 1),
                        "a statement has more than 20,000 operators",
                        "split it");
            }
            if (depth > DEEPEST) {
                throw new ScriptError(
                        ErrorCode.SYNTAX,
                        source.span(token.getStartIndex(), token.getStopIndex() + 1),
                        "brackets are nested more than " + DEEPEST + " deep",
                        "split the expression over several statements");
            }
            return token;
        }
    }
}
