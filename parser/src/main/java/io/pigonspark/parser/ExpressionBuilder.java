package io.pigonspark.parser;

import io.pigonspark.parser.grammar.PigLatinBaseVisitor;
import io.pigonspark.parser.grammar.PigLatinParser;
import io.pigonspark.parser.grammar.PigLatinParser.ArgumentContext;
import io.pigonspark.parser.grammar.PigLatinParser.ArgumentsContext;
import io.pigonspark.parser.grammar.PigLatinParser.BagConstructorContext;
import io.pigonspark.parser.grammar.PigLatinParser.BinaryContext;
import io.pigonspark.parser.grammar.PigLatinParser.CallContext;
import io.pigonspark.parser.grammar.PigLatinParser.CaseExpressionContext;
import io.pigonspark.parser.grammar.PigLatinParser.CastContext;
import io.pigonspark.parser.grammar.PigLatinParser.ColumnContext;
import io.pigonspark.parser.grammar.PigLatinParser.ColumnsContext;
import io.pigonspark.parser.grammar.PigLatinParser.EntryContext;
import io.pigonspark.parser.grammar.PigLatinParser.ExpressionContext;
import io.pigonspark.parser.grammar.PigLatinParser.InvocationContext;
import io.pigonspark.parser.grammar.PigLatinParser.LiteralContext;
import io.pigonspark.parser.grammar.PigLatinParser.MapConstantContext;
import io.pigonspark.parser.grammar.PigLatinParser.MapConstructorContext;
import io.pigonspark.parser.grammar.PigLatinParser.MembershipContext;
import io.pigonspark.parser.grammar.PigLatinParser.NegationContext;
import io.pigonspark.parser.grammar.PigLatinParser.NotContext;
import io.pigonspark.parser.grammar.PigLatinParser.NullTestContext;
import io.pigonspark.parser.grammar.PigLatinParser.ParenthesisedContext;
import io.pigonspark.parser.grammar.PigLatinParser.ProjectedContext;
import io.pigonspark.parser.grammar.PigLatinParser.ProjectionContext;
import io.pigonspark.parser.grammar.PigLatinParser.RangeContext;
import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.Term;
import io.pigonspark.parser.syntax.Term.BinaryOperation;
import io.pigonspark.parser.syntax.Term.Bracket;
import io.pigonspark.parser.syntax.Term.UnaryOperation;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds expressions from their parse trees. */
final class ExpressionBuilder extends PigLatinBaseVisitor<Term> {
    private final Tokens tokens;

    ExpressionBuilder(Tokens tokens) {
        this.tokens = tokens;
    }

    Term condition(ExpressionContext expression) {
        return visit(expression);
    }

    Term value(ExpressionContext expression) {
        return requireValue(visit(expression));
    }

    Term argument(ArgumentContext argument) {
        return requireValue(visit(argument));
    }

    /** The keys of GROUP or JOIN: a list in parentheses is several keys and not one tuple. */
    List<Term> keys(ArgumentContext argument) {
        Term key = argument(argument);
        return key instanceof Term.Constructor tuple
                        && tuple.bracket() == Bracket.TUPLE
                        && !tuple.arguments().isEmpty()
                ? tuple.arguments()
                : List.of(key);
    }

    Term dereference(Span span, Term operand, ColumnsContext columns) {
        return new Term.Dereference(
                span, operand, columns.column().stream().map(this::visit).toList());
    }

    private static Term requireValue(Term term) {
        boolean isCondition = (term instanceof Term.Unary unary && unary.operation() != UnaryOperation.NEGATE)
                || (term instanceof Term.Binary binary && binary.operation().compareTo(BinaryOperation.EQUAL) >= 0);
        if (isCondition) {
            throw new ScriptError(
                    ErrorCode.SYNTAX, term.span(), "a condition is not a value", "write (condition ? true : false)");
        }
        return term;
    }

    private List<Term> arguments(@Nullable ArgumentsContext arguments) {
        return arguments == null
                ? List.of()
                : arguments.argument().stream().map(this::argument).toList();
    }

    @Override
    public Term visitArgument(ArgumentContext argument) {
        return argument.STAR() != null
                ? new Term.Range(tokens.span(argument), null, null)
                : visit(argument.getChild(0));
    }

    @Override
    public Term visitRange(RangeContext range) {
        return new Term.Range(
                tokens.span(range),
                range.from == null ? null : visit(range.from),
                range.to == null ? null : visit(range.to));
    }

    @Override
    public Term visitColumn(ColumnContext column) {
        return column.POSITION() != null
                ? new Term.Position(tokens.span(column), tokens.integer(column.start, 1))
                : tokens.field(column.start);
    }

    @Override
    public Term visitCast(CastContext cast) {
        return new Term.Cast(
                tokens.span(cast), new TypeBuilder(tokens).cast(cast.castType()), value(cast.expression()));
    }

    @Override
    public Term visitNegation(NegationContext negation) {
        // The least int and long have no positive form to negate.
        if (negation.getChild(1).getChild(0) instanceof LiteralContext literal
                && literal.number() != null
                && (literal.number().INTEGER() != null || literal.number().LONG_NUMBER() != null)) {
            return number(tokens.span(negation), "-", literal.start);
        }
        return new Term.Unary(tokens.span(negation), UnaryOperation.NEGATE, value(negation.expression()));
    }

    @Override
    public Term visitBinary(BinaryContext binary) {
        BinaryOperation operation = switch (binary.op.getType()) {
            case PigLatinParser.PLUS -> BinaryOperation.ADD;
            case PigLatinParser.MINUS -> BinaryOperation.SUBTRACT;
            case PigLatinParser.STAR -> BinaryOperation.MULTIPLY;
            case PigLatinParser.SLASH -> BinaryOperation.DIVIDE;
            case PigLatinParser.PERCENT -> BinaryOperation.MODULO;
            case PigLatinParser.EQ -> BinaryOperation.EQUAL;
            case PigLatinParser.NEQ -> BinaryOperation.NOT_EQUAL;
            case PigLatinParser.LT -> BinaryOperation.LESS;
            case PigLatinParser.LTE -> BinaryOperation.LESS_OR_EQUAL;
            case PigLatinParser.GT -> BinaryOperation.GREATER;
            case PigLatinParser.GTE -> BinaryOperation.GREATER_OR_EQUAL;
            case PigLatinParser.MATCHES -> BinaryOperation.MATCHES;
            case PigLatinParser.AND -> BinaryOperation.AND;
            case PigLatinParser.OR -> BinaryOperation.OR;
            default -> throw new IllegalStateException(binary.op.getText());
        };
        if (operation != BinaryOperation.AND && operation != BinaryOperation.OR) {
            return new Term.Binary(tokens.span(binary), operation, value(binary.left), value(binary.right));
        }
        Deque<ExpressionContext> chain = new ArrayDeque<>();
        ExpressionContext first = binary;
        while (first instanceof BinaryContext link && link.op.getType() == binary.op.getType()) {
            chain.addFirst(link.right);
            first = link.left;
        }
        chain.addFirst(first);
        return balanced(
                tokens.span(binary),
                operation,
                chain.stream().map(this::condition).toList());
    }

    /** Generated scripts chain thousands of conditions. A balanced tree keeps every later pass shallow. */
    private static Term balanced(Span span, BinaryOperation operation, List<Term> terms) {
        int half = terms.size() / 2;
        return half == 0
                ? terms.get(0)
                : new Term.Binary(
                        span,
                        operation,
                        balanced(span, operation, terms.subList(0, half)),
                        balanced(span, operation, terms.subList(half, terms.size())));
    }

    @Override
    public Term visitNullTest(NullTestContext test) {
        Term isNull = new Term.Unary(tokens.span(test), UnaryOperation.IS_NULL, value(test.expression()));
        return test.NOT() == null ? isNull : new Term.Unary(isNull.span(), UnaryOperation.NOT, isNull);
    }

    @Override
    public Term visitMembership(MembershipContext in) {
        Term subject = value(in.subject);
        return balanced(
                tokens.span(in),
                BinaryOperation.OR,
                in.choices.stream().map(choice -> equal(subject, choice)).toList());
    }

    private Term equal(Term subject, ExpressionContext choice) {
        return new Term.Binary(tokens.span(choice), BinaryOperation.EQUAL, subject, value(choice));
    }

    @Override
    public Term visitNot(NotContext not) {
        return new Term.Unary(tokens.span(not), UnaryOperation.NOT, condition(not.expression()));
    }

    @Override
    public Term visitProjected(ProjectedContext projected) {
        Term term = visit(projected.primary());
        for (ProjectionContext projection : projected.projection()) {
            Span span = tokens.span(projected);
            term = projection.columns() != null
                    ? dereference(span, term, projection.columns())
                    : new Term.Lookup(span, term, projection.STRING() == null ? null : tokens.string(projection.stop));
        }
        return term;
    }

    @Override
    public Term visitLiteral(LiteralContext literal) {
        Span span = tokens.span(literal);
        return switch (literal.start.getType()) {
            case PigLatinParser.NULL -> new Term.Literal(span, null);
            case PigLatinParser.TRUE -> new Term.Literal(span, true);
            case PigLatinParser.FALSE -> new Term.Literal(span, false);
            case PigLatinParser.STRING -> new Term.Literal(span, tokens.string(literal.start));
            default -> number(span, "", literal.start);
        };
    }

    private static Term number(Span span, String sign, Token token) {
        String text = sign + token.getText().replaceFirst("[a-zA-Z]+$", "");
        try {
            Object value = switch (token.getType()) {
                case PigLatinParser.INTEGER -> Integer.valueOf(text);
                case PigLatinParser.LONG_NUMBER -> Long.valueOf(text);
                case PigLatinParser.FLOAT_NUMBER -> Float.valueOf(text);
                case PigLatinParser.DOUBLE_NUMBER -> Double.valueOf(text);
                case PigLatinParser.BIGINTEGER_NUMBER -> new BigInteger(text);
                default -> new BigDecimal(text);
            };
            return new Term.Literal(span, value);
        } catch (NumberFormatException e) {
            String wider = token.getType() == PigLatinParser.INTEGER
                    ? "a long: " + text + "L"
                    : "a biginteger: " + text + "BI";
            throw new ScriptError(
                    ErrorCode.SYNTAX, span, "this number is too large for its type", "write it as " + wider);
        }
    }

    @Override
    public Term visitCaseExpression(CaseExpressionContext choice) {
        Span span = tokens.span(choice);
        Term subject = choice.subject == null ? null : value(choice.subject);
        Term result = choice.fallback == null ? new Term.Literal(span, null) : value(choice.fallback);
        int count = choice.tests.size();
        for (int step = 0; step < count; step++) {
            // Pig tries conditions from first to last, but the values of a subject from last to first.
            int branch = subject == null ? count - 1 - step : step;
            Term test =
                    subject == null ? condition(choice.tests.get(branch)) : equal(subject, choice.tests.get(branch));
            result = new Term.Conditional(span, test, value(choice.values.get(branch)), result);
        }
        return result;
    }

    @Override
    public Term visitInvocation(InvocationContext call) {
        Term receiver = call.receiver == null ? null : argument(call.receiver);
        return new Term.Invocation(
                tokens.span(call), receiver, call.functionName().getText(), arguments(call.arguments()));
    }

    @Override
    public Term visitCall(CallContext call) {
        return tokens.call(
                new Term.Call(tokens.span(call), call.functionName().getText(), arguments(call.arguments())));
    }

    @Override
    public Term visitParenthesised(ParenthesisedContext parentheses) {
        List<ArgumentContext> inside = parentheses.arguments() == null
                ? List.of()
                : parentheses.arguments().argument();
        boolean single = inside.size() == 1 && inside.get(0).expression() != null;
        if (parentheses.whenTrue != null) {
            if (!single) {
                throw new ScriptError(
                        ErrorCode.SYNTAX, tokens.span(parentheses), "expected one condition before the `?`");
            }
            return new Term.Conditional(
                    tokens.span(parentheses),
                    visit(inside.get(0)),
                    value(parentheses.whenTrue),
                    value(parentheses.whenFalse));
        }
        if (!single) {
            return constructor(parentheses, Bracket.TUPLE, arguments(parentheses.arguments()));
        }
        // A lone constant in parentheses is a tuple of one field.
        Term term = visit(inside.get(0));
        return isConstant(term) && !(inside.get(0).expression() instanceof NegationContext)
                ? constructor(parentheses, Bracket.TUPLE, List.of(term))
                : term;
    }

    @Override
    public Term visitBagConstructor(BagConstructorContext bag) {
        return constructor(bag, Bracket.BAG, arguments(bag.arguments()));
    }

    @Override
    public Term visitMapConstant(MapConstantContext map) {
        List<Term> parts = new ArrayList<>();
        for (EntryContext entry : map.entry()) {
            parts.add(new Term.Literal(tokens.span(entry.start), tokens.string(entry.start)));
            parts.add(value(entry.expression()));
        }
        return constructor(map, Bracket.MAP, parts);
    }

    @Override
    public Term visitMapConstructor(MapConstructorContext map) {
        return constructor(map, Bracket.MAP, arguments(map.arguments()));
    }

    private Term constructor(ParserRuleContext context, Bracket bracket, List<Term> arguments) {
        return new Term.Constructor(
                tokens.span(context), bracket, arguments, arguments.stream().allMatch(ExpressionBuilder::isConstant));
    }

    private static boolean isConstant(Term term) {
        return term instanceof Term.Literal || (term instanceof Term.Constructor constructor && constructor.constant());
    }
}
