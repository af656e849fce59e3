package io.pigonspark.submit.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.spark.session.Cancellation;
import io.pigonspark.submit.editing.Completion;
import io.pigonspark.submit.script.Display;
import io.pigonspark.submit.script.Input;
import io.pigonspark.submit.script.Workspace;
import java.io.IOError;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Attributes;
import org.jline.terminal.Terminal;
import org.jline.terminal.impl.exec.ExecTerminalProvider;
import org.jline.terminal.spi.SystemStream;
import org.slf4j.LoggerFactory;

/** The interactive shell. */
public final class Grunt {
    private static final String PROMPT = "grunt> ";

    /** After so many in a row, the terminal is gone. */
    private static final int MOST_FAILURES = 200;

    private final Workspace workspace;
    private final Display display;
    private final Host host;
    private volatile Cancellation running = new Cancellation();
    private int linesRead;

    /** What the shell asks of the program around it. */
    public interface Host {
        /** The prompt is about to show for the first time. */
        void opened();

        /** Does something with the workspace, as soon as that is safe. */
        <T> T perform(Supplier<T> work);
    }

    public Grunt(Workspace workspace, Host host) {
        this.workspace = workspace;
        this.display = workspace.context().display();
        this.host = host;
    }

    /** Reads statements until `quit` or Ctrl-D. The editor draws on standard error where results go to a file. */
    public void run(String banner, boolean outputIsTerminal) throws IOException {
        // JLine's other providers are native code, which cannot be relocated away from Spark's own JLine.
        try (Terminal terminal = new ExecTerminalProvider()
                .sysTerminal(
                        "grunt",
                        Objects.toString(System.getenv("TERM"), Terminal.TYPE_DUMB),
                        false,
                        UTF_8,
                        UTF_8,
                        UTF_8,
                        true,
                        Terminal.SignalHandler.SIG_DFL,
                        false,
                        outputIsTerminal ? SystemStream.Output : SystemStream.Error)) {
            terminal.handle(Terminal.Signal.INT, signal -> running.request());
            LineReader editor = Editor.on(terminal, text -> host.perform(() -> Completion.of(workspace, text)));
            terminal.writer().println(banner + ". Type help for the commands, and quit to leave.");
            Attributes modes = terminal.getAttributes();
            host.opened();
            while (!workspace.hasQuit()) {
                Optional<String> typed = read(editor, modes);
                if (typed.isEmpty()) {
                    break;
                }
                execute(typed.get());
            }
        }
    }

    /** JLine sets the terminal's modes through stty, which a Ctrl-C at that moment ends. */
    private static Optional<String> read(LineReader editor, Attributes modes) {
        for (int failures = 0; failures < MOST_FAILURES; failures++) {
            try {
                if (failures > 0) {
                    editor.getTerminal().setAttributes(modes);
                }
                return Optional.of(editor.readLine(PROMPT)).filter(line -> !Editor.isExit(line));
            } catch (UserInterruptException cleared) {
                return Optional.of("");
            } catch (EndOfFileException end) {
                return Optional.empty();
            } catch (IOError e) {
                LoggerFactory.getLogger(Grunt.class).debug("the terminal has failed", e);
            }
        }
        return Optional.empty();
    }

    private void execute(String typed) {
        if (!typed.isBlank()) {
            running = new Cancellation();
            Input input = new Input(
                    new SourceFile("grunt", typed, linesRead), Input.Manner.LINES, Map.of(), display, running);
            linesRead += (int) typed.lines().count();
            host.perform(() -> workspace.run(input));
        }
    }
}
