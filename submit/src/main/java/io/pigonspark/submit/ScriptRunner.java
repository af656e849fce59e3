package io.pigonspark.submit;

import io.pigonspark.planner.analysis.Analyzer;
import java.util.ArrayDeque;
import java.util.Deque;
import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.spark.format.Formats;
import java.util.List;
import io.pigonspark.parser.Macros;
import io.pigonspark.parser.syntax.Operator;
import java.util.Optional;
import io.pigonspark.parser.Parameters;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.ScriptReader;
import io.pigonspark.spark.session.Settings;
import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.parser.source.Span;
import io.pigonspark.spark.SparkCatalog;
import io.pigonspark.parser.syntax.Statement;
import io.pigonspark.spark.format.Storer;
import static java.nio.charset.StandardCharsets.UTF_8;
/** Runs the statements of a script, with the aliases and macros that are its own. */
final class ScriptRunner implements Statement.Visitor<Boolean> {
    private final RunContext context;
    private final Formats formats;
    private final Analyzer analyzer;
    private final Macros macros = new Macros();
    private final Deque<Parameters> scopes = new ArrayDeque<>();

    ScriptRunner(RunContext context) {
        this.context = context;
        this.formats = new Formats(context.settings());
        this.analyzer = new Analyzer(new SparkCatalog(formats));
    }

    /** Runs a script to its end, and then the STOREs that are still waiting. */
    void run(SourceFile script, Parameters parameters) {
        include(script, parameters);
        context.jobs().runPending();
        analyzer.dormantErrors().forEach(context.checksOnly() ? context.report()::error : context.report()::unused);
    }

    private void include(SourceFile script, Parameters parameters) {
        scopes.push(parameters);
        ScriptReader reader = new ScriptReader(script, parameters, macros, context.files());
        Optional<Statement> statement;
        do {
            statement = reader.next();
        } while (statement.isPresent() && statement.get().accept(this));
        scopes.pop();
    }

    @Override
    public Boolean assign(Statement.Assign assign) {
        analyzer.assign(assign);
        return true;
    }

    @Override
    public Boolean split(Statement.Split split) {
        analyzer.split(split);
        return true;
    }

    @Override
    public Boolean assertion(Statement.Assert assertion) {
        throw ScriptError.unsupported(assertion.span(), "ASSERT");
    }

    @Override
    public Boolean defineFunction(Statement.DefineFunction definition) {
        analyzer.define(definition);
        return true;
    }

    @Override
    public Boolean defineCommand(Statement.DefineCommand definition) {
        throw ScriptError.unsupported(definition.span(), "a command for STREAM");
    }

    @Override
    public Boolean store(Statement.Store store) {
        Relation relation = analyzer.relation(store.input());
        Storer storer = formats.storer(store.location(), store.storer() == null ? null : analyzer.resolve(store.storer()));
        context.jobs().add(new Jobs.Store(store, relation, storer));
        return true;
    }

    /** Gives false where the script is to stop. */
    @Override
    public Boolean command(Statement.Command command) {
        switch (command.verb()) {
            case DUMP -> context.jobs().dump(analyzer.relation(new Operator.Alias(aliasSpan(command), alias(command))), context.out(), command.span());
            case DESCRIBE -> print(analyzer.describe(aliasSpan(command), alias(command)));
            case SET -> set(command);
            case QUIT -> {
                return false;
            }
            case ALIASES, CAT, CD, CLEAR, COPY, COPY_FROM_LOCAL, COPY_TO_LOCAL, EXEC, EXPLAIN, FS, HELP, HISTORY, ILLUSTRATE, KILL, LIST, MAKE_DIRECTORY, MOVE, PWD, REGISTER, REMOVE, REMOVE_IF_PRESENT, RUN, SH, SQL ->
                throw ScriptError.unsupported(command.span(), "the command `" + command.verb().word() + "`");
        }
        return true;
    }

    private String alias(Statement.Command command) {
        boolean last = command.words().isEmpty() || command.words().get(0).text().equals("@");
        return last ? analyzer.lastAlias(command.span()) : command.words().get(0).text();
    }

    private static Span aliasSpan(Statement.Command command) {
        return command.words().isEmpty() ? command.span() : command.words().get(0).span();
    }

    private void set(Statement.Command command) {
        List<String> words = command.words().stream().map(Statement.Word::text).toList();
        Settings settings = context.settings();
        switch (words.size()) {
            case 0 -> settings.all().forEach((key, value) -> print(key + "=" + value));
            case 1 -> print(words.get(0) + settings.get(words.get(0)).map(value -> "=" + value).orElse(" is not defined"));
            case 2 -> settings.set(words.get(0), words.get(1));
            default -> throw new ScriptError(
                    ErrorCode.SYNTAX, command.words().get(2).span(), "SET takes a key and one value", "write no `=`, and quote a value that has spaces");
        }
    }

    private void print(String line) {
        if (!context.checksOnly()) {
            context.out().writeBytes((line + "\n").getBytes(UTF_8));
        }
    }
}
