package io.pigonspark.parser;

import io.pigonspark.parser.grammar.PigLatinParser.FunctionContext;
import io.pigonspark.parser.grammar.PigLatinParser.NameContext;
import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.MappedText;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.parser.syntax.Term;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Turns the tokens of one statement into spans, names and strings. */
final class Tokens {
    private final MappedText source;
    private final AliasRenamer renamer;
    private final TreeMap<Token, String> renamed = new TreeMap<>(Comparator.comparingInt(Token::getStartIndex));

    private final List<FunctionSpec> calls = new ArrayList<>();

    Tokens(MappedText source, AliasRenamer renamer) {
        this.source = source;
        this.renamer = renamer;
    }

    Span span(ParserRuleContext context) {
        return source.span(context.start.getStartIndex(), context.stop.getStopIndex() + 1);
    }

    Span span(Token token) {
        return source.span(token.getStartIndex(), token.getStopIndex() + 1);
    }

    String string(Token token) {
        return Quoting.unquote(token.getText(), span(token));
    }

    Location location(Token token) {
        return new Location(span(token), string(token));
    }

    String command(Token token) {
        return Quoting.unquoteCommand(token.getText(), span(token));
    }

    int integer(Token token, int skipped) {
        try {
            return Integer.parseInt(token.getText().substring(skipped));
        } catch (NumberFormatException e) {
            throw new ScriptError(ErrorCode.SYNTAX, span(token), "this number is too large");
        }
    }

    String alias(NameContext name) {
        return note(name.start, renamer.relation(name.getText()));
    }

    Term.Name field(Token name) {
        return new Term.Name(span(name), name.getText(), note(name, renamer.field(name.getText())));
    }

    FunctionSpec function(FunctionContext function) {
        List<String> arguments = function.functionArgument().stream()
                .map(argument -> string(argument.start))
                .toList();
        return new FunctionSpec(span(function), function.functionName().getText(), arguments);
    }

    @Nullable
    FunctionSpec optionalFunction(@Nullable FunctionContext function) {
        return function == null ? null : function(function);
    }

    Term.Call call(Term.Call call) {
        calls.add(new FunctionSpec(call.span(), call.function(), List.of()));
        return call;
    }

    /** The calls read so far. The list goes on growing. */
    List<FunctionSpec> calls() {
        return calls;
    }

    /** A stretch of the text, with the aliases read so far under their new names. */
    String expanded(String text, int start, int end) {
        StringBuilder out = new StringBuilder();
        int copied = start;
        for (Map.Entry<Token, String> change : renamed.entrySet()) {
            out.append(text, copied, change.getKey().getStartIndex()).append(change.getValue());
            copied = change.getKey().getStopIndex() + 1;
        }
        return out.append(text, copied, end).toString();
    }

    private String note(Token token, String name) {
        renamed.put(token, name);
        return name;
    }
}
