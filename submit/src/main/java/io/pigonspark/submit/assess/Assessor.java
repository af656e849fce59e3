package io.pigonspark.submit.assess;

import static java.util.Objects.requireNonNull;

import io.pigonspark.parser.Parameters;
import io.pigonspark.parser.ScriptHost;
import io.pigonspark.parser.ScriptReader;
import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.Operator;
import io.pigonspark.parser.syntax.Statement;
import io.pigonspark.parser.syntax.Verb;
import io.pigonspark.planner.analysis.Analyzer;
import io.pigonspark.planner.analysis.Catalog;
import io.pigonspark.spark.SparkCatalog;
import io.pigonspark.spark.bridge.Language;
import io.pigonspark.spark.bridge.Registry;
import io.pigonspark.spark.format.SchemaFile;
import io.pigonspark.spark.session.Settings;
import io.pigonspark.submit.script.Chance;
import io.pigonspark.submit.script.Checker;
import io.pigonspark.submit.script.Display;
import io.pigonspark.submit.script.Register;
import io.pigonspark.submit.script.Report;
import io.pigonspark.submit.script.RunContext;
import io.pigonspark.submit.script.ScriptFiles;
import io.pigonspark.submit.script.ScriptRunner;
import io.pigonspark.submit.script.StandIns;
import io.pigonspark.submit.script.Supervisor;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Plans one call of a script. Each statement that would touch anything is looked at here, and not executed. */
final class Assessor implements Supervisor {
    private final Assessment assessment;
    private final Settings settings = new Settings();
    private final Doubts doubts = new Doubts();
    private final Chance chance = new Chance();
    private final Provisions provisions;
    private final StandIns standIns;
    private final Checker checker;
    private final OfflineCatalog catalog;
    private final Traffic traffic;

    Assessor(Tree tree, Jars jars, Assessment assessment) {
        this.assessment = assessment;
        this.provisions = new Provisions(tree, jars, assessment, settings);
        this.standIns = new StandIns(provisions);
        this.checker = new Checker(standIns);
        this.catalog = new OfflineCatalog(settings, provisions, assessment, doubts);
        this.traffic = new Traffic(assessment);
    }

    void assess(Call call) {
        call.properties().forEach((key, value) -> settings.set(key, value, "-D"));
        call.jars().forEach(provisions::addToClassPath);
        call.properties().forEach((key, value) -> takeProperty(key, value, null));
        call.assignments()
                .forEach(assignment -> Departures.ofAssignment(assignment).ifPresent(assessment::add));
        PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream());
        RunContext context = RunContext.of(settings, new Report(settings, nowhere, error -> {}), new Display(nowhere))
                .checkedBy(this);
        try {
            SourceFile script = Provisions.read(assessment.script);
            if (Language.of(script.name(), script.text()).isPresent()) {
                assessment.add(new Remark(
                        Remark.Topic.UNCHECKED,
                        "a driver script",
                        null,
                        "a driver script makes its Pig Latin only as it runs",
                        null));
                return;
            }
            List<String> files = call.parameterFiles().stream()
                    .flatMap(file -> parameterFile(file, null).stream())
                    .toList();
            new ScriptRunner(context)
                    .run(script, context.files().parameters(new Parameters(standIns), files, call.assignments()));
        } catch (ScriptError error) {
            assessment.add(remark(error));
        }
        for (ScriptError fault : checker.faults()) {
            boolean isUnused = !checker.isRaised(fault) && !standIns.missing().contains(fault);
            assessment.add(
                    isUnused
                            ? new Remark(Remark.Topic.WARNING, "a fault in a relation that is never used", fault)
                            : remark(fault));
        }
    }

    private Optional<String> parameterFile(String path, @Nullable Span span) {
        return provisions.file(path, span, "parameter file").map(Path::toString);
    }

    private Remark remark(ScriptError error) {
        if (standIns.missing().contains(error)) {
            return new Remark(
                    Remark.Topic.PARAMETER, requireNonNull(error.span()).text().replaceAll("\\W", ""), error);
        }
        return switch (error.code()) {
            case UNSUPPORTED ->
                new Remark(Remark.Topic.GAP, StringUtils.removeEnd(error.getMessage(), " is not supported"), error);
            case FILE -> new Remark(Remark.Topic.FILE, error.getMessage(), error);
            case SYNTAX, NO_STATEMENT -> new Remark(Remark.Topic.INVALID, "a syntax error", error);
            case UNKNOWN_ALIAS -> new Remark(Remark.Topic.INVALID, "an unknown alias", error);
            case UNKNOWN_FIELD -> new Remark(Remark.Topic.INVALID, "an unknown field", error);
            case MACRO -> new Remark(Remark.Topic.INVALID, "a fault in a macro or its call", error);
            default -> new Remark(Remark.Topic.INVALID, "a wrong type or argument", error);
        };
    }

    @Override
    public Catalog catalog(SparkCatalog real) {
        return catalog;
    }

    @Override
    public ScriptHost host(ScriptFiles real) {
        return standIns;
    }

    @Override
    public boolean step(ScriptReader reader, Analyzer analyzer, Predicate<Statement> execute) {
        return checker.step(
                reader,
                analyzer,
                statement -> {
                    doubts.begin(statement, reader.statementText());
                    if (standIns.shapes(statement.span())) {
                        doubts.doubtAll();
                    }
                    traffic.note(statement);
                    chance.in(statement, reader.attempt().calls())
                            .forEach(cause -> assessment.add(new Remark(
                                    Remark.Topic.CHANCE,
                                    cause.construct(),
                                    cause.span(),
                                    cause.construct() + " " + cause.effect(),
                                    null)));
                    try {
                        return examine(statement, analyzer, execute);
                    } finally {
                        doubts.end(statement);
                    }
                },
                this::isDoubtful);
    }

    private boolean isDoubtful(ScriptError error) {
        boolean mayBeDefined = provisions.lacksStatements()
                && List.of(ErrorCode.MACRO, ErrorCode.UNKNOWN_ALIAS, ErrorCode.UNKNOWN_FUNCTION)
                        .contains(error.code());
        if (mayBeDefined || !doubts.mayExplain(error)) {
            return mayBeDefined;
        }
        assessment.add(
                doubts.level() == Doubts.Level.SCHEMA_FILE
                        ? new Remark(
                                Remark.Topic.FILE,
                                SchemaFile.NAME,
                                error.span(),
                                error.getMessage(),
                                "the LOAD has no AS, so its data must have a " + SchemaFile.NAME + " file")
                        : new Remark(
                                Remark.Topic.UNCHECKED,
                                "a schema from code or data",
                                error.span(),
                                "from here on, fields and types depend on code, data or parameters",
                                null));
        return true;
    }

    private boolean examine(Statement statement, Analyzer analyzer, Predicate<Statement> execute) {
        if (statement instanceof Statement.Command command) {
            return command(command, execute);
        }
        if (statement instanceof Statement.Store store) {
            try {
                catalog.storer(store.location(), store.storer() == null ? null : analyzer.resolve(store.storer()));
            } finally {
                analyzer.relation(store.input());
            }
            return true;
        }
        boolean more = execute.test(statement);
        if (statement instanceof Statement.Assign assign
                && assign.alias() != null
                && !(assign.operator() instanceof Operator.Alias)) {
            analyzer.soundRelation(assign.alias())
                    .ifPresent(relation ->
                            Departures.ofPlan(relation, statement.span()).forEach(assessment::add));
        }
        return more;
    }

    private boolean command(Statement.Command command, Predicate<Statement> execute) {
        List<String> words = command.words().stream().map(Statement.Word::text).toList();
        switch (command.verb()) {
            case REGISTER -> {
                Register register = Register.of(command);
                if (register.language() == null) {
                    provisions.registerJars(register.path(), command.span());
                } else {
                    provisions.registerScript(register.path(), register.namespace(), command.span());
                    Language.named(command.span(), register.language());
                }
                return true;
            }
            case RUN, EXEC, EXPLAIN, ILLUSTRATE -> {
                return located(command).map(execute::test).orElse(true);
            }
            case SET -> {
                if (words.size() == 2) {
                    takeProperty(words.get(0), words.get(1), command.span());
                }
            }
            case SQL ->
                assessment.add(new Remark(
                        Remark.Topic.SERVICE, "a Hive metastore", command.span(), "sql needs a Hive metastore", null));
            case SH ->
                assessment.add(new Remark(
                        Remark.Topic.UNCHECKED,
                        "sh",
                        command.span(),
                        "the driver must be able to run `" + String.join(" ", words) + "`",
                        null));
            default -> {}
        }
        return execute.test(command);
    }

    private void takeProperty(String key, String value, @Nullable Span span) {
        Registry.jarsIn(key, value).forEach(path -> provisions.registerJars(path, span));
    }

    /** A command with each file that it reads given by its place here, unless one is missing. */
    private Optional<Statement.Command> located(Statement.Command command) {
        List<Statement.Word> words = new ArrayList<>();
        String flag = "";
        for (Statement.Word word : command.words()) {
            boolean isScript = flag.equals("-script")
                    || (flag.isEmpty()
                            && !word.text().startsWith("-")
                            && (command.verb() == Verb.RUN || command.verb() == Verb.EXEC));
            Optional<String> text = isScript
                    ? provisions.statements(word.text(), word.span(), "script").map(Path::toString)
                    : flag.equals("-param_file")
                            ? parameterFile(word.text(), word.span())
                            : Optional.of(flag.equals("-param") ? StandIns.marked(word.text()) : word.text());
            if (text.isEmpty()) {
                return Optional.empty();
            }
            words.add(new Statement.Word(word.span(), text.get()));
            flag = word.text().matches("(?i)-(script|param_file|param|out)")
                    ? word.text().toLowerCase(Locale.ROOT)
                    : "";
        }
        return Optional.of(new Statement.Command(command.span(), command.verb(), words));
    }
}
