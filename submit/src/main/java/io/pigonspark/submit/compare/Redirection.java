package io.pigonspark.submit.compare;

import io.pigonspark.parser.Macros;
import io.pigonspark.parser.Parameters;
import io.pigonspark.parser.ScriptHost;
import io.pigonspark.parser.ScriptReader;
import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.Operator;
import io.pigonspark.parser.syntax.Outline;
import io.pigonspark.parser.syntax.Statement;
import io.pigonspark.parser.syntax.Verb;
import io.pigonspark.planner.analysis.Catalog;
import io.pigonspark.spark.format.Formats;
import io.pigonspark.spark.session.Settings;
import io.pigonspark.submit.script.Chance;
import io.pigonspark.submit.script.CommandFlags;
import io.pigonspark.submit.script.RunContext;
import io.pigonspark.submit.script.ScriptFiles;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A script with its parameters and macros expanded, and all that it writes sent to a scratch folder. */
final class Redirection implements ScriptHost {
    private static final String STRING = "'(?:[^'\\\\]++|\\\\.)*+'";
    private static final String COMMENT = "--[^\n]*+|/\\*.*?\\*/";
    private static final Pattern LOCATION = Pattern.compile(
            COMMENT + "|`[^`]*+`|\\b(?<keyword>load|into)(?:\\s|" + COMMENT + ")*+(?<path>" + STRING + ")|" + STRING,
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    private static final Pattern OF_FILES = Pattern.compile(
            "PigStorage|JsonStorage|BinStorage|OrcStorage|AvroStorage|org\\.apache\\.pig\\.piggybank\\.storage\\.(CSVExcelStorage|MultiStorage|avro\\.AvroStorage)|(org\\.apache\\.)?parquet\\.pig\\.ParquetStorer");
    private static final Pattern OF_SERVICES = Pattern.compile(
            ".*(DBStorage|HBaseStorage|HCatStorer|AccumuloStorage|SparkStorage|Mongo\\w*Storage|Cassandra\\w*|Cql\\w*|EsStorage)");

    /** The statements of the script, and then those of each script that `exec` runs. */
    final List<List<Line>> scripts = new ArrayList<>();

    final List<Target> targets = new ArrayList<>();

    private final Settings settings;
    private final ScriptFiles files;
    private final boolean trustsCode;
    private final Overlay overlay;
    private final FileRedirection fileCommands;
    private final Chance chance = new Chance();

    /** A statement as it runs, with the statements whose relations or outputs it may read. */
    static final class Line {
        final String text;
        final Span span;
        final List<String> aliases = new ArrayList<>();
        final Set<Line> inputs = new LinkedHashSet<>();
        final List<Chance.Cause> chances = new ArrayList<>();

        Line(String text, Span span) {
            this.text = text;
            this.span = span;
        }

        /** This one, and all that lead to it. */
        Set<Line> lineage() {
            Set<Line> found = new LinkedHashSet<>(List.of(this));
            Deque<Line> unvisited = new ArrayDeque<>(found);
            while (!unvisited.isEmpty()) {
                unvisited.pop().inputs.stream().filter(found::add).forEach(unvisited::add);
            }
            return found;
        }
    }

    /** An output, by the name that the script gives it and by its place in the scratch folder. */
    record Target(String name, String place, FunctionSpec storer, Line line) {}

    /** The names of one script, which `run` shares and `exec` does not. */
    private record Scope(
            List<Line> lines, Macros macros, Map<String, Line> aliases, Map<String, FunctionSpec> definitions) {}

    Redirection(Settings settings, ScriptFiles files, boolean trustsCode) {
        this.settings = settings;
        this.files = files;
        this.trustsCode = trustsCode;
        this.overlay = new Overlay(settings);
        this.fileCommands = new FileRedirection(settings, overlay, this::copied);
    }

    static ScriptError refusal(Span span, String what) {
        return new ScriptError(
                ErrorCode.UNSUPPORTED,
                span,
                what + " cannot be sent to a scratch folder",
                "take it out of a copy of the script, or run both engines yourself and compare their outputs");
    }

    private void requireTrust(Span span, String what) {
        if (!trustsCode) {
            throw new ScriptError(
                    ErrorCode.UNSUPPORTED,
                    span,
                    what + " may write outside the scratch folder",
                    "if it does not, pass --trust-code");
        }
    }

    /** Gives the number of the script. */
    int add(SourceFile script, Parameters parameters, int depth) {
        int number = scripts.size();
        Scope scope = new Scope(new ArrayList<>(), new Macros(), new HashMap<>(), new HashMap<>());
        scripts.add(scope.lines);
        include(script, parameters, scope, depth);
        return number;
    }

    private void include(SourceFile script, Parameters parameters, Scope scope, int depth) {
        RunContext.checkDepth(depth, script);
        ScriptReader reader = new ScriptReader(script, parameters, scope.macros, this);
        for (Optional<Statement> next = reader.next(); next.isPresent(); next = reader.next()) {
            if (!(next.get() instanceof Statement.Command command)) {
                pigLatin(next.get(), reader, scope);
            } else if (command.verb() == Verb.QUIT) {
                return;
            } else {
                command(command, reader.statementText(), parameters, scope, depth)
                        .forEach(text -> scope.lines.add(new Line(text, command.span())));
            }
        }
    }

    private List<String> command(
            Statement.Command command, String text, Parameters parameters, Scope scope, int depth) {
        return switch (command.verb()) {
            case SH, SQL, KILL -> throw refusal(command.span(), command.verb().word());
            case ALIASES, CLEAR, DESCRIBE, EXPLAIN, HELP, HISTORY, ILLUSTRATE, QUIT -> List.of();
            case REGISTER -> List.of(text + ";");
            case SET -> {
                if (command.words().size() == 2) {
                    settings.set(
                            command.words().get(0).text(),
                            command.words().get(1).text(),
                            "the statement at " + command.span());
                }
                yield List.of(text + ";");
            }
            case DUMP -> {
                String alias =
                        command.words().isEmpty() ? "@" : command.words().get(0).text();
                String place = Overlay.ROOT + "/dumps/" + targets.size();
                Line line = line("STORE " + alias + " INTO '" + place + "' USING PigStorage();", command.span(), scope);
                targets.add(new Target(
                        "DUMP " + alias, place, new FunctionSpec(command.span(), "PigStorage", List.of()), line));
                yield List.of("exec");
            }
            case RUN, EXEC -> {
                CommandFlags flags = CommandFlags.of(command, List.of("-param", "-param_file"), List.of());
                if (flags.operand().isEmpty()) {
                    yield List.of("exec");
                }
                SourceFile script = files.read(flags.operand().get().text(), command.span());
                Parameters own = files.parameters(parameters.nested(), flags.all("-param_file"), flags.all("-param"));
                if (command.verb() == Verb.EXEC) {
                    yield List.of("exec " + Trial.SCRIPTS + add(script, own, depth + 1) + ".pig");
                }
                include(script, own, scope, depth + 1);
                yield List.of();
            }
            default -> fileCommands.of(command);
        };
    }

    private void pigLatin(Statement statement, ScriptReader reader, Scope scope) {
        Outline.of(statement, Operator.Native.class).forEach(job -> {
            throw refusal(job.span(), "MAPREDUCE");
        });
        Outline.of(statement, Operator.Stream.class)
                .forEach(stream -> requireTrust(stream.span(), "the command of a STREAM"));
        if (statement instanceof Statement.DefineFunction definition) {
            scope.definitions.put(definition.name(), definition.function());
        }
        List<String> places = new ArrayList<>();
        Line line = line(redirected(reader.statementText(), statement.span(), places), statement.span(), scope);
        targets.stream()
                .filter(target -> places.stream().anyMatch(place -> place.startsWith(target.place)))
                .forEach(target -> line.inputs.add(target.line));
        line.chances.addAll(chance.in(statement, reader.attempt().calls()));
        line.aliases.addAll(Outline.assigned(statement));
        line.aliases.forEach(alias -> scope.aliases.put(alias, line));
        if (statement instanceof Statement.Store store) {
            String place = places.get(places.size() - 1);
            targets.removeIf(target -> target.place.equals(place));
            targets.add(new Target(store.location().path(), place, storer(store, scope), line));
        } else if (!Outline.of(statement).isEmpty()) {
            scope.aliases.put("@", line);
        }
    }

    /** Any word of a statement that is an alias is taken for a use of it. */
    private static Line line(String text, Span span, Scope scope) {
        Line line = new Line(text, span);
        Pattern.compile(STRING + "|\\w+|@")
                .matcher(text)
                .results()
                .skip(1)
                .flatMap(word -> Stream.ofNullable(scope.aliases.get(word.group())))
                .forEach(line.inputs::add);
        scope.lines.add(line);
        return line;
    }

    private String redirected(String text, Span span, List<String> places) {
        return LOCATION.matcher(text).replaceAll(found -> {
            if (found.group(1) == null) {
                return "$0";
            }
            String path = Parameters.asText(StringUtils.unwrap(found.group(2), '\''))
                    .orElseThrow(() -> refusal(span, "this path"));
            String place =
                    found.group(1).equalsIgnoreCase("load") ? overlay.read(path, span) : overlay.written(path, span);
            places.add(place);
            return Matcher.quoteReplacement(found.group(1) + " '" + place.replaceAll("['\\\\]", "\\\\$0") + "'");
        });
    }

    private FunctionSpec storer(Statement.Store store, Scope scope) {
        FunctionSpec written = Formats.storerOf(settings, store.location(), store.storer());
        FunctionSpec storer = scope.definitions.getOrDefault(written.name(), written);
        if (OF_SERVICES.matcher(storer.name()).matches()) {
            throw refusal(store.span(), "a STORE with " + storer.name());
        }
        if (!OF_FILES.matcher(Catalog.shortName(storer)).matches()) {
            requireTrust(written.span(), "the storer " + storer.name());
        }
        return storer;
    }

    private void copied(String from, String to, String written) {
        targets.stream()
                .filter(target -> from.startsWith(target.place))
                .reduce((earlier, later) -> later)
                .ifPresent(source -> {
                    targets.removeIf(target -> target.place.equals(to));
                    targets.add(new Target(written, to, source.storer, source.line));
                });
    }

    /** A plain call of `date` or `echo` changes nothing. Each command runs once, and both engines get its value. */
    @Override
    public String outputOf(String command, Span span) {
        if (!command.strip().matches("(echo|date(?!.*\\s(-s|--set|\\d{8}(\\s|$))))( [^;&|<>`$\n]*)?")) {
            requireTrust(span, "a command in backticks");
        }
        return files.outputOf(command, span);
    }

    @Override
    public SourceFile imported(String path, Span span) {
        return files.imported(path, span);
    }

    @Override
    public void warn(ScriptError notice) {
        files.warn(notice);
    }
}
