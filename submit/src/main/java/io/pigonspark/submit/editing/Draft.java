package io.pigonspark.submit.editing;

import io.pigonspark.parser.Macros;
import io.pigonspark.parser.Parameters;
import io.pigonspark.parser.ScriptHost;
import io.pigonspark.parser.ScriptReader;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.Statement;
import io.pigonspark.planner.analysis.Analyzer;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.submit.script.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** The names that some statements would leave, found without running them. They may be unfinished or wrong. */
final class Draft implements ScriptHost {
    private final Analyzer analyzer;
    private final Macros macros;
    private final Parameters parameters;
    private final ScriptHost files;

    Draft(Workspace workspace) {
        this.analyzer = new Analyzer(workspace.catalog());
        this.macros = workspace.macros().carriedOver();
        this.parameters = workspace.parameters().nested(this);
        this.files = workspace.context().files();
        analyzer.restore(workspace.analyzer().names());
    }

    /** Commands and STOREs are passed over. */
    void read(String statements) {
        Optional<ScriptReader> reader =
                tolerating(() -> new ScriptReader(new SourceFile("", statements), parameters, macros, this));
        while (reader.isPresent()
                && tolerating(() -> reader.get().next().map(this::plan).isPresent())
                        .orElse(true)) {
            analyzer.takeDormantErrors();
        }
    }

    private Statement plan(Statement statement) {
        if (statement instanceof Statement.Assign assign) {
            analyzer.assign(assign);
        } else if (statement instanceof Statement.Split split) {
            analyzer.split(split);
        } else if (statement instanceof Statement.DefineFunction definition) {
            analyzer.define(definition);
        }
        return statement;
    }

    /** The schema of an alias, or of an operator in parentheses. */
    Optional<Schema> schemaOf(String relation) {
        SourceFile text = new SourceFile("", "=> " + relation + ";");
        return tolerating(() -> new ScriptReader(text, parameters, macros, this)
                .next()
                .map(statement -> analyzer.relation(((Statement.Assign) statement).operator())
                        .schema())
                .orElseThrow());
    }

    List<String> aliases() {
        return analyzer.aliases().stream()
                .filter(alias -> !Macros.isOwnAlias(alias))
                .toList();
    }

    Set<String> functions() {
        return analyzer.names().functions().keySet();
    }

    Set<String> macros() {
        return macros.names();
    }

    Set<String> parameters() {
        return parameters.names();
    }

    static <T> Optional<T> tolerating(Supplier<T> question) {
        try {
            return Optional.of(question.get());
        } catch (ScriptError unfinished) {
            return Optional.empty();
        }
    }

    @Override
    public String outputOf(String command, Span span) {
        return "1";
    }

    @Override
    public String missing(ScriptError error) {
        return "1";
    }

    @Override
    public SourceFile imported(String path, Span span) {
        return files.imported(path, span);
    }

    @Override
    public void warn(ScriptError notice) {}
}
