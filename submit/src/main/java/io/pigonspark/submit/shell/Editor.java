package io.pigonspark.submit.shell;

import static java.util.Objects.requireNonNull;

import io.pigonspark.parser.source.Secrets;
import io.pigonspark.submit.editing.Completion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.Widget;
import org.jline.reader.impl.LineReaderImpl;
import org.jline.reader.impl.history.DefaultHistory;
import org.jline.terminal.Terminal;

/** JLine's editor, taught Pig Latin. */
final class Editor {
    private static final int MOST_REMEMBERED = 10_000;

    private Editor() {}

    static LineReader on(Terminal terminal, Function<String, Completion> completion) {
        Words words = new Words(completion);
        LineReaderBuilder builder = LineReaderBuilder.builder()
                .terminal(terminal)
                .parser(words)
                .completer(words)
                .highlighter(new Colours())
                .history(new DefaultHistory() {
                    @Override
                    public void add(Instant time, String line) {
                        if (Secrets.masked(line).equals(line)) {
                            super.add(time, line);
                        }
                    }
                })
                .variable(LineReader.SECONDARY_PROMPT_PATTERN, "    >> ")
                .variable(LineReader.HISTORY_SIZE, MOST_REMEMBERED)
                .variable(LineReader.HISTORY_FILE_SIZE, MOST_REMEMBERED)
                // `!=` is no reference to an earlier line, and a backslash is Pig's to read.
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .option(LineReader.Option.HISTORY_REDUCE_BLANKS, false)
                .option(LineReader.Option.HISTORY_IGNORE_SPACE, false)
                .option(LineReader.Option.AUTO_REMOVE_SLASH, false)
                .option(LineReader.Option.CASE_INSENSITIVE, true);
        historyFile(terminal).ifPresent(file -> builder.variable(LineReader.HISTORY_FILE, file));
        LineReader editor = builder.build();
        requireNonNull(editor.getKeyMaps().get(LineReader.MAIN)).bind((Widget) () -> tab(editor), "\t");
        return editor;
    }

    /** What people type to leave other shells. */
    static boolean isExit(String line) {
        return line.matches("(?i)\\s*exit\\s*;?\\s*");
    }

    /** A tab that indents, or that has been pasted with more text behind it, asks for no completion. */
    private static boolean tab(LineReader editor) {
        boolean indents = editor.getBuffer().upToCursor().matches("(?s).*\n[ \t]*");
        if (indents || ((LineReaderImpl) editor).peekCharacter(2) >= 0) {
            editor.getBuffer().write('\t');
        } else {
            editor.callWidget(LineReader.COMPLETE_WORD);
        }
        return true;
    }

    /** Only its owner can read it. */
    private static Optional<Path> historyFile(Terminal terminal) {
        Path file = Path.of(
                Objects.toString(System.getenv("HOME"), System.getProperty("user.home")), ".pig-on-spark_history");
        try {
            return Optional.of(
                    Files.exists(file)
                            ? file
                            : Files.createFile(
                                    file,
                                    PosixFilePermissions.asFileAttribute(
                                            PosixFilePermissions.fromString("rw-------"))));
        } catch (IOException e) {
            terminal.writer().println("warning: the history will not last, for " + file + " cannot be written");
            return Optional.empty();
        }
    }
}
