package io.pigonspark.parser;

import io.pigonspark.parser.grammar.PigLatinBaseVisitor;
import io.pigonspark.parser.grammar.PigLatinParser.AliasingContext;
import io.pigonspark.parser.grammar.PigLatinParser.AssertionContext;
import io.pigonspark.parser.grammar.PigLatinParser.AssignmentContext;
import io.pigonspark.parser.grammar.PigLatinParser.BlockAssignmentContext;
import io.pigonspark.parser.grammar.PigLatinParser.BranchContext;
import io.pigonspark.parser.grammar.PigLatinParser.CommandClauseContext;
import io.pigonspark.parser.grammar.PigLatinParser.CommandDefinitionContext;
import io.pigonspark.parser.grammar.PigLatinParser.EndpointContext;
import io.pigonspark.parser.grammar.PigLatinParser.EndpointsClauseContext;
import io.pigonspark.parser.grammar.PigLatinParser.ErrorsClauseContext;
import io.pigonspark.parser.grammar.PigLatinParser.FilesClauseContext;
import io.pigonspark.parser.grammar.PigLatinParser.FunctionDefinitionContext;
import io.pigonspark.parser.grammar.PigLatinParser.OtherwiseContext;
import io.pigonspark.parser.grammar.PigLatinParser.SplitContext;
import io.pigonspark.parser.grammar.PigLatinParser.StatementContext;
import io.pigonspark.parser.grammar.PigLatinParser.StoreStatementContext;
import io.pigonspark.parser.grammar.PigLatinParser.TargetContext;
import io.pigonspark.parser.syntax.Operator;
import io.pigonspark.parser.syntax.Statement;
import io.pigonspark.parser.syntax.StreamCommand;
import io.pigonspark.parser.syntax.Term;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds the statements that outlive macro expansion. */
final class StatementBuilder extends PigLatinBaseVisitor<Statement> {
    private final Tokens tokens;
    private final OperatorBuilder operators;
    private final ExpressionBuilder expressions;

    StatementBuilder(Tokens tokens) {
        this.tokens = tokens;
        this.operators = new OperatorBuilder(tokens);
        this.expressions = new ExpressionBuilder(tokens);
    }

    @Override
    public Statement visitAssignment(AssignmentContext assignment) {
        return assign(
                assignment, assignment.target(), operators.parallel(assignment.operator(), assignment.parallel()));
    }

    @Override
    public Statement visitBlockAssignment(BlockAssignmentContext assignment) {
        return assign(assignment, assignment.target(), operators.visit(assignment.blockForeach()));
    }

    @Override
    public Statement visitAliasing(AliasingContext assignment) {
        return assign(assignment, assignment.target(), operators.visit(assignment.relation()));
    }

    private Statement assign(StatementContext statement, @Nullable TargetContext target, Operator operator) {
        String alias = target == null || target.name() == null ? null : tokens.alias(target.name());
        return new Statement.Assign(tokens.span(statement), alias, operator);
    }

    @Override
    public Statement visitStoreStatement(StoreStatementContext statement) {
        return operators.store(statement.store());
    }

    @Override
    public Statement visitSplit(SplitContext split) {
        Operator input = operators.visit(split.relation());
        List<Statement.Branch> branches = new ArrayList<>();
        for (BranchContext branch : split.branch()) {
            Term condition = expressions.condition(branch.expression());
            branches.add(new Statement.Branch(tokens.alias(branch.name()), condition));
        }
        OtherwiseContext rest = split.otherwise();
        return new Statement.Split(
                tokens.span(split),
                input,
                branches,
                rest == null ? null : new Statement.Otherwise(tokens.alias(rest.name()), rest.ALL() != null));
    }

    @Override
    public Statement visitAssertion(AssertionContext assertion) {
        return new Statement.Assert(
                tokens.span(assertion),
                operators.visit(assertion.relation()),
                expressions.condition(assertion.expression()),
                assertion.STRING() == null
                        ? null
                        : tokens.string(assertion.STRING().getSymbol()));
    }

    @Override
    public Statement visitFunctionDefinition(FunctionDefinitionContext definition) {
        return new Statement.DefineFunction(
                tokens.span(definition), definition.name().getText(), tokens.function(definition.function()));
    }

    @Override
    public Statement visitCommandDefinition(CommandDefinitionContext definition) {
        List<String> shipped = new ArrayList<>();
        List<String> cached = new ArrayList<>();
        List<StreamCommand.Endpoint> inputs = new ArrayList<>();
        List<StreamCommand.Endpoint> outputs = new ArrayList<>();
        String errorFolder = null;
        int errorFiles = 0;
        for (CommandClauseContext clause : definition.commandClause()) {
            if (clause instanceof FilesClauseContext files) {
                files.STRING()
                        .forEach(
                                file -> (files.SHIP() != null ? shipped : cached).add(tokens.string(file.getSymbol())));
            } else if (clause instanceof EndpointsClauseContext ends) {
                ends.endpoint().forEach(end -> (ends.INPUT() != null ? inputs : outputs).add(endpoint(end)));
            } else if (clause instanceof ErrorsClauseContext errors && errors.STRING() != null) {
                errorFolder = tokens.string(errors.STRING().getSymbol());
                errorFiles = errors.INTEGER() == null
                        ? StreamCommand.MOST_ERROR_FILES
                        : tokens.integer(errors.INTEGER().getSymbol(), 0);
            }
        }
        String commandLine = tokens.command(definition.COMMAND().getSymbol());
        return new Statement.DefineCommand(
                tokens.span(definition),
                definition.name().getText(),
                new StreamCommand(commandLine, shipped, cached, inputs, outputs, errorFolder, errorFiles));
    }

    private StreamCommand.Endpoint endpoint(EndpointContext end) {
        return new StreamCommand.Endpoint(
                end.STRING() == null ? null : tokens.string(end.start), tokens.optionalFunction(end.function()));
    }
}
