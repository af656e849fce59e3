package io.pigonspark.submit.script;

import io.pigonspark.parser.Macros;
import io.pigonspark.parser.Parameters;
import io.pigonspark.parser.ScriptReader;
import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Secrets;
import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.Operator;
import io.pigonspark.parser.syntax.Statement;
import io.pigonspark.parser.syntax.Verb;
import io.pigonspark.planner.analysis.Analyzer;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.spark.SparkCatalog;
import io.pigonspark.spark.format.natural.SourceSettings;
import io.pigonspark.spark.session.Settings;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** Runs the statements of a script, with the aliases and macros that are its own. */
public final class ScriptRunner implements Statement.Visitor<Boolean> {
    private RunContext context;
    private final SparkCatalog catalog;
    private final Analyzer analyzer;
    private Macros macros = new Macros();
    private final List<String> history = new ArrayList<>();
    private boolean hasQuit;
    private final Deque<Parameters> scopes = new ArrayDeque<>();

    public ScriptRunner(RunContext context) {
        this.context = context;
        this.catalog = new SparkCatalog(context.settings(), context.bridge());
        this.analyzer = new Analyzer(context.supervisor().catalog(catalog));
    }

    /** Runs a script to its end, and then the STOREs that are still waiting. */
    public void run(SourceFile script, Parameters parameters) {
        include(script, parameters);
        finish();
    }

    void finish() {
        context.jobs().runPending();
        analyzer.takeDormantErrors().forEach(context.report()::unused);
    }

    /** For the next input of a session. */
    void beginAnew(Display display) {
        context = context.showingOn(display);
        macros = macros.carriedOver();
        hasQuit = false;
    }

    Analyzer analyzer() {
        return analyzer;
    }

    SparkCatalog catalog() {
        return catalog;
    }

    Macros macros() {
        return macros;
    }

    /** Whether the script last read has ended with `quit`. */
    boolean hasQuit() {
        return hasQuit;
    }

    /** Plans a script without running it, and then runs a command on its aliases. */
    void inspect(SourceFile script, Parameters parameters, SourceFile command) {
        RunContext real = context;
        context = real.checking();
        include(script, parameters);
        context = real;
        include(command, parameters);
    }

    /** Reads a script with the aliases so far, as `run` does. */
    public void include(SourceFile script, Parameters parameters) {
        include(script, parameters, context.supervisor());
    }

    void include(SourceFile script, Parameters parameters, Supervisor supervisor) {
        RunContext.checkDepth(scopes.size() + context.depth(), script);
        ScriptReader reader = new ScriptReader(
                script, parameters, macros, context.supervisor().host(context.files()));
        scopes.push(parameters);
        int worked = history.size();
        try {
            while (supervisor.step(reader, analyzer, this::execute)) {
                if (!reader.isExpanding()) {
                    history.addAll(reader.takeWritten());
                    worked = history.size();
                }
            }
        } catch (ScriptError error) {
            // A `run` that fails leaves none of its aliases.
            history.subList(worked, history.size()).clear();
            throw error;
        } finally {
            scopes.pop();
        }
    }

    private boolean execute(Statement statement) {
        context.settings().cancellation().check();
        hasQuit = !statement.accept(this);
        return !hasQuit;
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
        analyzer.assertion(assertion);
        return true;
    }

    @Override
    public Boolean defineFunction(Statement.DefineFunction definition) {
        analyzer.define(definition);
        return true;
    }

    @Override
    public Boolean defineCommand(Statement.DefineCommand definition) {
        analyzer.define(definition);
        return true;
    }

    @Override
    public Boolean store(Statement.Store store) {
        Relation relation = analyzer.relation(store.input());
        FunctionSpec using = store.storer() == null ? null : analyzer.resolve(store.storer());
        context.jobs()
                .add(new Jobs.Store(
                        new Statement.Store(store.span(), store.input(), store.location(), using),
                        relation,
                        catalog.storer(store.location(), using)));
        return true;
    }

    /** Gives false where the script is to stop. */
    @Override
    public Boolean command(Statement.Command command) {
        switch (command.verb()) {
            case DUMP -> {
                Relation relation = relation(command, command.words().stream().findFirst());
                if (!context.checksOnly()) {
                    context.display().dump(context.jobs(), relation, command.span());
                }
            }
            case DESCRIBE -> {
                Statement.Word alias = alias(command, command.words().stream().findFirst());
                Schema schema = analyzer.schema(alias.span(), alias.text());
                if (!context.checksOnly()) {
                    context.display().describe(alias.text(), schema);
                }
            }
            case SET -> set(command);
            case QUIT -> {
                return false;
            }
            case EXEC, RUN -> runScript(command);
            case EXPLAIN -> show(command, context.jobs()::explain);
            case ILLUSTRATE -> show(command, context.jobs()::illustrate);
            case ALIASES -> print("aliases: " + analyzer.aliases());
            case CAT -> FileCommands.run(context, command, FileCommands::cat);
            case CD -> FileCommands.run(context, command, FileCommands::changeDirectory);
            case COPY, COPY_FROM_LOCAL, COPY_TO_LOCAL -> FileCommands.run(context, command, FileCommands::copy);
            case FS -> FileCommands.run(context, command, FileCommands::hadoopShell);
            case LIST -> FileCommands.run(context, command, FileCommands::list);
            case MAKE_DIRECTORY -> FileCommands.run(context, command, FileCommands::makeDirectory);
            case MOVE -> FileCommands.run(context, command, FileCommands::move);
            case PWD -> FileCommands.run(context, command, FileCommands::printDirectory);
            case REMOVE, REMOVE_IF_PRESENT -> FileCommands.run(context, command, FileCommands::remove);
            case SH -> FileCommands.run(context, command, FileCommands::shell);
            case REGISTER -> Register.of(command).run(context.bridge().registry());
            case CLEAR -> print("\033[2J\033[H");
            case HELP -> print(Help.on(command.words()));
            case HISTORY -> printHistory(command);
            case KILL -> SparkCommands.kill(context, command);
            case SQL -> SparkCommands.sql(context, command);
        }
        return true;
    }

    private Statement.Word alias(Statement.Command command, Optional<Statement.Word> written) {
        return written.filter(word -> !word.text().equals("@"))
                .orElseGet(() -> new Statement.Word(command.span(), analyzer.lastAlias(command.span())));
    }

    private Relation relation(Statement.Command command, Optional<Statement.Word> written) {
        Statement.Word alias = alias(command, written);
        return analyzer.relation(new Operator.Alias(alias.span(), alias.text()));
    }

    private void runScript(Statement.Command command) {
        CommandFlags flags = CommandFlags.of(command, List.of("-param", "-param_file"), List.of());
        if (flags.operand().isEmpty()) {
            context.jobs().runPending();
            return;
        }
        SourceFile script = context.files()
                .read(flags.operand().get().text(), flags.operand().get().span());
        if (command.verb() == Verb.RUN) {
            include(script, parameters(flags));
            return;
        }
        // The caller's STOREs go on waiting while the other script runs its own.
        List<Jobs.Store> waiting = context.jobs().takePending();
        new ScriptRunner(context.deeper()).run(script, parameters(flags));
        waiting.forEach(context.jobs()::add);
    }

    private Parameters parameters(CommandFlags flags) {
        return context.files().parameters(scopes.getFirst().nested(), flags.all("-param_file"), flags.all("-param"));
    }

    /** Shows an alias, or else what the script has stored so far, or else the last alias. */
    private void show(Statement.Command command, BiFunction<Relation, Span, String> view) {
        CommandFlags flags =
                CommandFlags.of(command, List.of("-script", "-out", "-param", "-param_file"), List.of("-brief"));
        ScriptRunner planned = this;
        for (String script : flags.all("-script")) {
            planned = new ScriptRunner(context.checking());
            planned.include(context.files().read(script, command.span()), parameters(flags));
        }
        List<Relation> stored = planned.context.jobs().pending().stream()
                .map(Jobs.Store::relation)
                .toList();
        List<Relation> relations = flags.operand().isPresent() || stored.isEmpty()
                ? List.of(planned.relation(command, flags.operand()))
                : stored;
        if (context.checksOnly()) {
            return;
        }
        String text = relations.stream()
                .map(relation -> view.apply(relation, command.span()))
                .collect(Collectors.joining("\n"));
        if (!flags.all("-out").isEmpty()) {
            ScriptFiles.write(flags.all("-out").get(0), command.verb().word() + ".txt", text);
        } else if (command.verb() == Verb.EXPLAIN) {
            context.display().explain(relations, text);
        } else {
            print(text);
        }
    }

    private void printHistory(Statement.Command command) {
        boolean numbered =
                command.words().stream().noneMatch(word -> word.text().equalsIgnoreCase("-n"));
        List<String> lines =
                history.stream().map(Secrets::masked).flatMap(String::lines).toList();
        for (int i = 0; i < lines.size(); i++) {
            print((numbered ? (i + 1) + "   " : "") + lines.get(i));
        }
    }

    private void set(Statement.Command command) {
        List<String> words = command.words().stream().map(Statement.Word::text).toList();
        Settings settings = context.settings();
        switch (words.size()) {
            case 0 -> settings.all().forEach((key, value) -> print(key + "=" + value));
            case 1 ->
                print(words.get(0)
                        + settings.get(words.get(0)).map(value -> "=" + value).orElse(" is not defined"));
            case 2 -> {
                settings.set(words.get(0), words.get(1), "the statement at " + command.span());
                if (!context.checksOnly()
                        && Settings.isFixedAtStart(words.get(0))
                        && !SourceSettings.reachesSources(words.get(0))
                        && settings.sparkAccess().provider().hasStarted()) {
                    context.report()
                            .warn(new ScriptError(
                                    ErrorCode.ARGUMENT,
                                    command.span(),
                                    "Spark reads this setting only as it starts, which it has",
                                    "give it on the command line, with -D or spark-submit's --conf"));
                }
            }
            default ->
                throw new ScriptError(
                        ErrorCode.SYNTAX,
                        command.words().get(2).span(),
                        "SET takes a key and one value",
                        "write no `=`, and quote a value that has spaces");
        }
    }

    private void print(String line) {
        if (!context.checksOnly()) {
            context.display().print(line);
        }
    }
}
