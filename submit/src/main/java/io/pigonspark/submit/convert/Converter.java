package io.pigonspark.submit.convert;

import static java.util.Objects.requireNonNull;

import io.pigonspark.parser.Parameters;
import io.pigonspark.parser.ScriptReader;
import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.parser.syntax.Operator;
import io.pigonspark.parser.syntax.Statement;
import io.pigonspark.parser.syntax.Verb;
import io.pigonspark.planner.analysis.Analyzer;
import io.pigonspark.planner.analysis.Binding;
import io.pigonspark.planner.analysis.Catalog;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.rewrite.Rewriter;
import io.pigonspark.planner.types.SchemaText;
import io.pigonspark.planner.types.TypeText;
import io.pigonspark.spark.SparkCatalog;
import io.pigonspark.spark.bridge.Language;
import io.pigonspark.spark.format.Storer;
import io.pigonspark.spark.format.columnar.OrcLoad;
import io.pigonspark.spark.format.text.TextStore;
import io.pigonspark.submit.convert.python.Code;
import io.pigonspark.submit.convert.python.Listing;
import io.pigonspark.submit.convert.python.Literals;
import io.pigonspark.submit.script.RunContext;
import io.pigonspark.submit.script.ScriptRunner;
import io.pigonspark.submit.script.Supervisor;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a script as PySpark. It plans the script as a run would, notes each statement, and prints them once all are known. */
public final class Converter implements Supervisor {
    private final RunContext context;
    private final Listing listing = new Listing();
    private final Symbols symbols;
    private final Vocabulary words;
    private final Comments comments = new Comments();
    private final Rehearsal rehearsal;
    private final Readers readers = new Readers();

    private final Agenda steps = new Agenda();
    private final Outputs outputs;
    private final RelationPrinter relations;
    private Rewriter rewriter = new Rewriter(List.of(), List.of());
    private @Nullable SparkCatalog catalog;

    private Converter(RunContext context, Parameters given, Symbols.Freedom freedom) {
        this.context = context;
        this.symbols = new Symbols(context.files(), given, freedom, listing);
        this.words = new Vocabulary(
                listing,
                symbols,
                new WrittenCatalog.Notes(new IdentityHashMap<>(), new IdentityHashMap<>(), new TypeText()));
        this.rehearsal = new Rehearsal(context.settings());
        this.outputs = new Outputs(context.settings());
        this.relations = new RelationPrinter(words, readers, outputs::defaultParallel);
    }

    /** Each context is for one attempt. {@code given} has the values of the command line. */
    public static String convert(SourceFile script, Parameters given, Supplier<RunContext> contexts) {
        if (Language.of(script.name(), script.text()).isPresent()) {
            throw refusal(script.span(0, 0), "a driver script, which makes its Pig Latin only as it runs,");
        }
        ScriptError failure = null;
        for (Symbols.Freedom freedom : Symbols.Freedom.values()) {
            Converter converter = new Converter(contexts.get(), given, freedom);
            try {
                return converter.convert(script);
            } catch (ScriptError error) {
                // A later attempt lacks more values, which would hide the first cause.
                ScriptError cause = converter
                        .rehearsal
                        .blindLoad()
                        .filter(load -> error.code() != ErrorCode.SYNTAX)
                        .map(Rehearsal::refusal)
                        .orElse(error);
                boolean wantsValues = error.code() == ErrorCode.PARAMETER && freedom == Symbols.Freedom.NONE;
                failure = failure != null && wantsValues ? failure : cause;
                if (cause.code() == ErrorCode.UNSUPPORTED || !converter.symbols.hasAny()) {
                    break;
                }
            }
        }
        throw requireNonNull(failure);
    }

    static ScriptError refusal(Span place, String what) {
        return new ScriptError(
                ErrorCode.UNSUPPORTED, place, what + " cannot be converted", "the script still runs as it is");
    }

    private String convert(SourceFile script) {
        new ScriptRunner(context.checkedBy(this)).include(script, new Parameters(symbols));
        symbols.takeAssignments().forEach(steps::add);
        endBatch();
        comments.atEnd(script).forEach(line -> steps.add(() -> line.accept(listing)));
        rewriter = new Rewriter(
                Stream.concat(Rewriter.rulesThatShow().stream(), Stream.of(new Substitution()))
                        .toList(),
                outputs.relations());
        outputs.forEach((relation, need) -> readers.addOutput(rewriter.rewrite(relation), need));
        steps.print();
        return listing.text(script.name());
    }

    @Override
    public Catalog catalog(SparkCatalog real) {
        catalog = real;
        return new WrittenCatalog(real, symbols, words.notes, this::readable);
    }

    private Location readable(Location written) {
        Location location = new Location(written.span(), symbols.real(written.path()));
        outputs.noteLoad(location);
        return rehearsal.readable(location);
    }

    @Override
    public boolean step(ScriptReader reader, Analyzer analyzer, Predicate<Statement> execute) {
        Optional<Statement> next = reader.next();
        List<Runnable> assignments = symbols.takeAssignments();
        assignments.forEach(steps::addBeforeBatch);
        if (next.isEmpty()) {
            return false;
        }
        if (!assignments.isEmpty() && steps.size() == assignments.size()) {
            steps.add(listing::gap);
        }
        Statement statement = next.get();
        if (!(statement instanceof Statement.Command)) {
            steps.beginBatch();
        }
        comments.before(statement.span()).forEach(line -> steps.add(() -> line.accept(listing)));
        if (statement instanceof Statement.Command command) {
            return command(command, analyzer, execute);
        }
        if (statement instanceof Statement.Store store) {
            store(store, analyzer);
            return true;
        }
        if (statement instanceof Statement.DefineFunction definition) {
            steps.add(() -> words.define(definition.name(), definition.function()));
        }
        outputs.noteDefinition(statement.span());
        Map<String, Binding> before = analyzer.names().aliases();
        plan(execute, statement);
        analyzer.names().aliases().forEach((alias, binding) -> {
            if (!binding.equals(before.get(alias))) {
                define(alias, binding, statement.span(), analyzer);
            }
        });
        return true;
    }

    private void define(String alias, Binding binding, Span statement, Analyzer analyzer) {
        Optional<Relation> relation = binding.error().isPresent()
                ? Optional.empty()
                : Optional.of(analyzer.relation(new Operator.Alias(statement, alias)));
        steps.add(() -> {
            Optional<Relation> plan = relation.map(rewriter::rewrite).filter(readers::isUsed);
            if (plan.isPresent()) {
                relations.frame(plan.get());
            } else if (readers.nodes().stream()
                    .noneMatch(node -> node.origin().span().equals(statement)
                            && node.origin().alias().equals(alias))) {
                listing.comment("Nothing stores or dumps `" + alias + "`, so it is left out.");
            }
        });
    }

    private void store(Statement.Store store, Analyzer analyzer) {
        Relation relation = analyzer.relation(store.input());
        FunctionSpec using = store.storer() == null ? null : analyzer.resolve(store.storer());
        FunctionSpec now = using == null ? null : symbols.real(using);
        SparkCatalog formats = requireNonNull(catalog);
        Storer storer = formats.storer(
                new Location(
                        store.location().span(), symbols.real(store.location().path())),
                now);
        boolean isPlainText = storer instanceof TextStore
                && (using == null
                        || (using.arguments().stream()
                                        .skip(1)
                                        .allMatch(option -> symbols.isConstant(option)
                                                && !option.matches("(?s).*(schema|HEADER).*"))
                                && Catalog.shortName(using).equals("PigStorage")));
        Rehearsal.Stored stored = new Rehearsal.Stored(
                storer, relation.schema(), location -> formats.storer(location, now), new ArrayList<>());
        if (!isPlainText) {
            rehearsal.add(stored);
        }
        outputs.add(store.span(), relation, storer.path(), Readers.Need.PARTS);
        steps.add(() -> {
            readers.nodes().stream()
                    .flatMap(node -> node instanceof Relation.Load load ? Stream.of(load) : Stream.empty())
                    .filter(load -> stored.earlyLoads()
                            .contains(requireNonNull(words.notes.loads().get(load.source()))
                                    .span()))
                    .sorted(Comparator.comparingInt(load -> load.origin().span().start()))
                    .forEach(relations::early);
            Frame rows = relations.plain(rewriter.rewrite(relation)).exact();
            List<Code> arguments = new ArrayList<>(
                    List.of(rows.code(), symbols.text(store.location().path())));
            if (using != null) {
                arguments.add(Code.keyword("using", words.storage(using)));
            }
            arguments.addAll(words.schemaIfNeeded(rows, relation.schema(), isPlainText));
            listing.run(Py.pig("store", arguments));
        });
    }

    private void endBatch() {
        outputs.endBatch();
        rehearsal.flush();
        steps.endBatch();
    }

    private boolean command(Statement.Command command, Analyzer analyzer, Predicate<Statement> execute) {
        List<Code> arguments =
                command.words().stream().map(word -> symbols.text(word.text())).toList();
        Statement.Command now = new Statement.Command(
                command.span(),
                command.verb(),
                command.words().stream()
                        .map(word -> new Statement.Word(word.span(), symbols.real(word.text())))
                        .toList());
        switch (command.verb()) {
            case DUMP -> dump(command, analyzer);
            case DESCRIBE -> {
                String alias = alias(command, analyzer);
                String text = SchemaText.describe(alias, analyzer.schema(command.span(), alias));
                // ORC keeps no file, and so no schema, of a relation without rows.
                if (analyzer.soundRelation(alias).orElse(null) instanceof Relation.Load load
                        && load.source() instanceof OrcLoad) {
                    describeInput(alias, load);
                } else {
                    echo(text);
                }
            }
            case ALIASES -> echo("aliases: " + analyzer.aliases());
            case SET, REGISTER -> {
                plan(execute, now);
                setting(command, arguments);
            }
            case RUN, EXEC -> {
                return runScript(command, execute);
            }
            case QUIT -> {
                return false;
            }
            case CAT,
                    CD,
                    COPY,
                    COPY_FROM_LOCAL,
                    COPY_TO_LOCAL,
                    FS,
                    LIST,
                    MAKE_DIRECTORY,
                    MOVE,
                    PWD,
                    REMOVE,
                    REMOVE_IF_PRESENT,
                    SH,
                    SQL -> {
                endBatch();
                outputs.noteFileCommand(now);
                String helper = command.verb().word().replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT);
                steps.add(() -> listing.run(Py.pig(helper, arguments)));
            }
            case EXPLAIN, ILLUSTRATE, HISTORY, HELP, CLEAR, KILL ->
                throw refusal(command.span(), "the command `" + command.verb().word() + "`");
        }
        return true;
    }

    private boolean runScript(Statement.Command command, Predicate<Statement> execute) {
        List<Statement.Word> given = new ArrayList<>();
        for (Statement.Word word : command.words()) {
            boolean isValue =
                    !given.isEmpty() && given.get(given.size() - 1).text().equalsIgnoreCase("-param");
            given.add(isValue ? word : new Statement.Word(word.span(), symbols.fix(word.text(), word.span())));
        }
        boolean isExec = command.verb() == Verb.EXEC;
        if (given.isEmpty()) {
            endBatch();
        }
        plan(execute, new Statement.Command(command.span(), command.verb(), given));
        if (isExec) {
            endBatch();
        }
        return true;
    }

    /** In Pig it holds for all of its batch, also for the statements before it. */
    private void setting(Statement.Command command, List<Code> arguments) {
        boolean isSet = command.verb() == Verb.SET;
        if (isSet
                && steps.hasEndedBatch()
                && arguments.size() == 2
                && command.words().get(0).text().equals("pig.datetime.default.tz")) {
            throw refusal(command.span(), "a change of the time zone after a job");
        }
        if (isSet && arguments.size() == 2 && command.words().get(0).text().equals("default_parallel")) {
            symbols.fix(command.words().get(1).text(), command.span());
        }
        Runnable step = () -> listing.run(Py.pig(isSet ? "set_property" : "register", arguments));
        if (isSet && arguments.size() < 2) {
            steps.add(step);
        } else {
            steps.addBeforeBatch(step);
        }
    }

    private void dump(Statement.Command command, Analyzer analyzer) {
        Relation relation = analyzer.relation(new Operator.Alias(command.span(), alias(command, analyzer)));
        outputs.add(command.span(), relation, null, Readers.Need.KEY_ORDER);
        endBatch();
        steps.add(() -> {
            Frame rows = relations.plain(rewriter.rewrite(relation)).exact();
            listing.run(Py.pig(
                    "dump",
                    Stream.concat(Stream.of(rows.code()), words.schemaIfNeeded(rows, relation.schema(), true).stream())
                            .toList()));
        });
    }

    private void describeInput(String alias, Relation.Load load) {
        Operator.Load written = requireNonNull(words.notes.loads().get(load.source()));
        steps.add(() -> listing.run(Py.pig(
                "describe_input",
                Literals.of(alias),
                symbols.text(written.location().path()),
                words.storage(
                        written.loader() != null
                                ? written.loader()
                                : new FunctionSpec(written.span(), "OrcStorage", List.of())))));
    }

    private void echo(String line) {
        steps.add(() -> listing.run(Py.pig("echo", Literals.of(line))));
    }

    private static String alias(Statement.Command command, Analyzer analyzer) {
        return command.words().stream()
                .map(Statement.Word::text)
                .filter(word -> !word.equals("@"))
                .findFirst()
                .orElseGet(() -> analyzer.lastAlias(command.span()));
    }

    @SuppressWarnings("ReturnValueIgnored") // Only `quit` gives false.
    private static void plan(Predicate<Statement> execute, Statement statement) {
        execute.test(statement);
    }
}
