package io.pigonspark.parser;

import io.pigonspark.parser.grammar.PigLatinParser;
import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.MappedText;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.source.Spelling;
import io.pigonspark.parser.syntax.Verb;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.jspecify.annotations.Nullable;

/** Says why a statement does not parse, in the user's words. */
final class SyntaxErrors {
    private static final List<String> OPERATORS = List.of(
            "LOAD",
            "STORE",
            "DUMP",
            "DESCRIBE",
            "EXPLAIN",
            "ILLUSTRATE",
            "FILTER",
            "FOREACH",
            "GROUP",
            "COGROUP",
            "JOIN",
            "CROSS",
            "UNION",
            "DISTINCT",
            "ORDER",
            "LIMIT",
            "SAMPLE",
            "SPLIT",
            "STREAM",
            "DEFINE",
            "REGISTER");

    private final MappedText source;
    private final TokenStream tokens;

    SyntaxErrors(MappedText source, TokenStream tokens) {
        this.source = source;
        this.tokens = tokens;
    }

    ScriptError explain(RecognitionException failure) {
        Viable viable = Viable.prefixOf(tokens);
        Token found = viable.firstBadToken().orElse(failure.getOffendingToken());
        IntervalSet expected = viable.expected();
        Token before = tokens.get(Math.max(0, found.getTokenIndex() - 1));
        String text = found.getText();
        if (found.getType() == PigLatinParser.MULTILINE_STRING || text.equals("'")) {
            return error(found, "this string is not closed on its line", "add the closing '");
        }
        if (found.getType() == PigLatinParser.UNEXPECTED) {
            return unexpectedCharacter(found);
        }
        if (expected.contains(PigLatinParser.SEMICOLON)
                && (found.getType() == Token.EOF || found.getLine() > before.getLine())
                && startsStatement(found)) {
            int end = before.getStopIndex() + 1;
            Span last = source.span(end - 1, end);
            return new ScriptError(
                    found.getType() == Token.EOF ? ErrorCode.NO_STATEMENT : ErrorCode.SYNTAX,
                    new Span(last.file(), last.end(), last.end(), last.macroCall()),
                    "this statement has no semicolon",
                    "end it with `;`");
        }
        if (found.getType() == PigLatinParser.ASSIGN
                && expected.contains(PigLatinParser.EQ)
                && !expected.contains(PigLatinParser.PARTITION)) {
            return error(found, "`=` does not compare", "write `==`");
        }
        if (text.equals("(") && before.getText().equals(")") && expected.contains(PigLatinParser.MATCHES)) {
            return error(
                    found,
                    "a call takes one list of arguments",
                    "a constructor's go in a DEFINE: write DEFINE f Function('text'); and then call f(...)");
        }
        if (found.getType() == PigLatinParser.ASSIGN && found.getTokenIndex() == 1) {
            return reserved(before);
        }
        if (isKeyword(found) && expected.contains(PigLatinParser.IDENTIFIER) && isUsedAsName(found)) {
            return reserved(found);
        }
        if (isKeyword(before) && viable.couldBeName(before) && expected.size() <= 3 && isUsedAsName(before)) {
            return reserved(before);
        }
        if (before.getType() == PigLatinParser.IDENTIFIER && found.getTokenIndex() <= 3) {
            Optional<String> meant = Spelling.suggest(before.getText(), OPERATORS);
            if (meant.isPresent()) {
                return error(before, "`" + before.getText() + "` is not an operator", meant.get());
            }
        }
        if (before.getType() == PigLatinParser.IDENTIFIER
                && found.getTokenIndex() == 1
                && found.getType() != Token.EOF) {
            return error(
                    before,
                    "no statement begins with `" + before.getText() + "`",
                    "a relation is defined as in a = LOAD 'file'; and shown with DUMP a");
        }
        String seen = found.getType() == Token.EOF ? "the end of the script" : "`" + text + "`";
        return error(
                found.getType() == Token.EOF ? before : found,
                "expected " + describe(expected) + " but found " + seen,
                null);
    }

    private ScriptError unexpectedCharacter(Token found) {
        String hint = switch (found.getText()) {
            case "\"" -> "strings take single quotes: 'text'";
            case "\u2018", "\u2019", "\u201C", "\u201D" ->
                "this is a curly quote, as word processors type them; write '";
            case "\u00A0" -> "this is a no-break space; replace it with a plain one";
            case "_" -> "a name begins with a letter";
            default -> null;
        };
        return error(found, "unexpected character `" + found.getText() + "`", hint);
    }

    private ScriptError reserved(Token word) {
        return error(
                word,
                "`" + word.getText() + "` is a reserved word",
                "choose another name, such as `" + word.getText() + "_1`");
    }

    private boolean startsStatement(Token token) {
        return token.getType() == Token.EOF
                || after(token).getType() == PigLatinParser.ASSIGN
                || OPERATORS.contains(token.getText().toUpperCase(Locale.ROOT))
                || Verb.spelt(token.getText()).isPresent()
                || token.getText().equals("}")
                || token.getType() == PigLatinParser.GENERATE;
    }

    private boolean isUsedAsName(Token token) {
        return List.of(":", ",", ")", ";", "=", "==", "BY", "AS")
                .contains(after(token).getText().toUpperCase(Locale.ROOT));
    }

    private Token after(Token token) {
        tokens.seek(token.getTokenIndex());
        return tokens.LT(2);
    }

    private static boolean isKeyword(Token token) {
        return token.getType() != PigLatinParser.IDENTIFIER && token.getText().matches("[a-zA-Z]+");
    }

    private static String describe(IntervalSet expected) {
        if (expected.contains(PigLatinParser.CASE)) {
            return "an expression";
        }
        if (expected.contains(PigLatinParser.LOAD)
                && expected.contains(PigLatinParser.SAMPLE)
                && !expected.contains(PigLatinParser.BY)) {
            return expected.contains(PigLatinParser.DEFINE) ? "a statement" : "an operator such as LOAD or FOREACH";
        }
        if (expected.contains(PigLatinParser.IDENTIFIER)) {
            return "a name";
        }
        if (expected.contains(PigLatinParser.CHARARRAY)) {
            return "a type such as int or chararray";
        }
        boolean inExpression = expected.contains(PigLatinParser.MATCHES);
        List<String> choices = expected.toList().stream()
                .map(SyntaxErrors::describe)
                .filter(choice -> !inExpression || choice.matches("`[,;:)}\\]]`|`(AS|THEN|END)`"))
                .toList();
        int last = choices.size() - 1;
        return last <= 0
                ? String.join("", choices)
                : String.join(", ", choices.subList(0, last)) + " or " + choices.get(last);
    }

    private static String describe(int type) {
        String literal = PigLatinParser.VOCABULARY.getLiteralName(type);
        if (literal != null) {
            return "`" + literal.substring(1, literal.length() - 1) + "`";
        }
        return switch (type) {
            case PigLatinParser.STRING -> "a quoted string";
            case PigLatinParser.MULTILINE_STRING -> "one of several lines";
            case PigLatinParser.INTEGER -> "a number";
            case PigLatinParser.COMMAND -> "a command in backticks";
            case PigLatinParser.POSITION -> "a position such as $0";
            default -> PigLatinParser.VOCABULARY.getSymbolicName(type);
        };
    }

    private ScriptError error(Token token, String message, @Nullable String hint) {
        return new ScriptError(
                token.getTokenIndex() <= 1 ? ErrorCode.NO_STATEMENT : ErrorCode.SYNTAX,
                source.span(token.getStartIndex(), token.getStopIndex() + 1),
                message,
                hint);
    }
}
