package io.pigonspark.parser;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.pigonspark.parser.source.ErrorRenderer;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.Statement;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads scripts for the tests, with one macro file to import. */
final class Scripts implements ScriptHost {
    static List<Statement> read(String script, String... assignments) {
        Scripts host = new Scripts();
        Parameters parameters = new Parameters(host);
        Stream.of(assignments).forEach(assignment -> parameters.assignAll(new SourceFile("-p", assignment)));
        ScriptReader reader =
                new ScriptReader(SourceFile.of("s.pig", script.getBytes(UTF_8)), parameters, new Macros(), host);
        return Stream.generate(reader::next)
                .takeWhile(Optional::isPresent)
                .map(Optional::get)
                .toList();
    }

    static String error(String script, String... assignments) {
        return ErrorRenderer.render("error", assertThrows(ScriptError.class, () -> read(script, assignments)));
    }

    @Override
    public void warn(ScriptError notice) {
        throw notice;
    }

    @Override
    public String outputOf(String command, Span span) {
        return "output of " + command + "\n";
    }

    @Override
    public SourceFile imported(String path, Span span) {
        return new SourceFile(path, "DEFINE keep(r, test) RETURNS o {\n  $o = FILTER $r BY $test;\n};\n");
    }
}
