package io.pigonspark.submit.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.syntax.Statement;
import io.pigonspark.parser.syntax.Verb;
import io.pigonspark.spark.session.Causes;
import io.pigonspark.spark.session.MachineText;
import io.pigonspark.spark.session.Settings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.ToolRunner;

/** The commands that work on files: fs, and Pig's own cat, cd, cp, ls, mkdir, mv, pwd, rm and rmf. */
final class FileCommands {
    private static final int CHUNK = 64 << 10;

    private final Settings settings;
    private final PrintStream out;
    private final Statement.Command command;

    /** One of the commands. */
    interface Action {
        void run(FileCommands commands) throws IOException;
    }

    private FileCommands(Settings settings, PrintStream out, Statement.Command command) {
        this.settings = settings;
        this.out = out;
        this.command = command;
    }

    static void run(RunContext context, Statement.Command command, Action action) {
        if (context.checksOnly()) {
            return;
        }
        context.jobs().runPending();
        try {
            action.run(new FileCommands(context.settings(), context.display().out(), command));
        } catch (IOException e) {
            throw new ScriptError(
                    ErrorCode.COMMAND, command.span(), command.verb().word() + " failed: " + Causes.describe(e));
        }
    }

    void cat() throws IOException {
        for (Path path : paths(1, Integer.MAX_VALUE)) {
            for (FileStatus file : entries(path)) {
                if (file.isFile()) {
                    try (InputStream in = system(path).open(file.getPath())) {
                        byte[] chunk = new byte[CHUNK];
                        for (int length = in.read(chunk); length >= 0 && !out.checkError(); length = in.read(chunk)) {
                            settings.cancellation().check();
                            out.write(chunk, 0, length);
                        }
                    }
                }
            }
        }
    }

    void changeDirectory() throws IOException {
        Path folder = paths(0, 1).stream()
                .findFirst()
                .orElse(FileSystem.get(settings.hadoop()).getHomeDirectory());
        if (!system(folder).getFileStatus(folder).isDirectory()) {
            throw new IOException(folder + " is not a folder");
        }
        settings.changeDirectory(folder);
    }

    void list() throws IOException {
        for (FileStatus entry : entries(paths(0, 1).stream().findFirst().orElse(settings.workingDirectory()))) {
            out.println(entry.getPath()
                    + (entry.isDirectory() ? "\t<dir>" : "<r " + entry.getReplication() + ">\t" + entry.getLen()));
        }
    }

    void printDirectory() throws IOException {
        out.println(settings.workingDirectory());
    }

    void makeDirectory() throws IOException {
        Path folder = paths(1, 1).get(0);
        check(system(folder).mkdirs(folder), "cannot make " + folder);
    }

    void move() throws IOException {
        List<Path> paths = paths(2, 2);
        check(system(paths.get(0)).exists(paths.get(0)), paths.get(0) + " does not exist");
        check(
                system(paths.get(0)).rename(paths.get(0), paths.get(1)),
                "cannot move " + paths.get(0) + " to " + paths.get(1));
    }

    void copy() throws IOException {
        List<Path> paths = new ArrayList<>(paths(2, 2));
        if (command.verb() != Verb.COPY) {
            int local = command.verb() == Verb.COPY_FROM_LOCAL ? 0 : 1;
            paths.set(
                    local,
                    FileSystem.getLocal(settings.hadoop())
                            .makeQualified(new Path(command.words().get(local).text())));
        }
        check(
                FileUtil.copy(
                        system(paths.get(0)),
                        paths.get(0),
                        system(paths.get(1)),
                        paths.get(1),
                        false,
                        settings.hadoop()),
                "cannot copy " + paths.get(0));
    }

    /** Like Pig's, it takes no globs. */
    void remove() throws IOException {
        for (Path path : paths(1, Integer.MAX_VALUE)) {
            FileSystem files = system(path);
            spareOwnFolders(path);
            if (files.exists(path)) {
                check(files.delete(path, true), "cannot remove " + path);
            } else {
                check(command.verb() == Verb.REMOVE_IF_PRESENT, path + " does not exist; rmf ignores that");
            }
        }
    }

    private void spareOwnFolders(Path path) throws IOException {
        FileSystem files = system(path);
        String full = files.makeQualified(path).toString().replaceFirst("/?$", "/");
        for (Path kept : List.of(files.getHomeDirectory(), settings.workingDirectory())) {
            check(!(kept + "/").startsWith(full), "it would remove " + kept + "; is a parameter empty?");
        }
    }

    void hadoopShell() throws IOException {
        List<String> words = command.words().stream().map(Statement.Word::text).toList();
        for (int i = 1; i < words.size() && words.stream().anyMatch(word -> word.matches("-rmr?")); i++) {
            if (!words.get(i).startsWith("-")) {
                Path pattern = settings.resolve(words.get(i), command.span());
                for (FileStatus match :
                        Objects.requireNonNullElse(system(pattern).globStatus(pattern), new FileStatus[0])) {
                    spareOwnFolders(match.getPath());
                }
            }
        }
        FileSystem files = FileSystem.get(settings.hadoop());
        Path before = files.getWorkingDirectory();
        int code;
        ByteArrayOutputStream complaints = new ByteArrayOutputStream();
        try {
            files.setWorkingDirectory(settings.workingDirectory());
            code = ToolRunner.run(
                    new Configuration(settings.hadoop()),
                    new HadoopShell(out, new PrintStream(complaints, true, UTF_8)),
                    words.toArray(String[]::new));
        } catch (Exception e) {
            throw new IOException(e);
        } finally {
            files.setWorkingDirectory(before);
        }
        String said = complaints.toString(UTF_8).strip();
        check(code == 0, said.isEmpty() ? "it exited with " + code : said.replace("\n", "; "));
    }

    void shell() {
        String line = command.words().stream().map(Statement.Word::text).collect(Collectors.joining(" "));
        Programs.run(List.of("sh", "-c", MachineText.command(line)), out, ErrorCode.COMMAND, command.span(), settings);
    }

    private List<FileStatus> entries(Path path) throws IOException {
        return Arrays.stream(system(path).listStatus(path)).sorted().toList();
    }

    private List<Path> paths(int least, int most) {
        int given = command.words().size();
        if (given < least || given > most) {
            throw new ScriptError(
                    ErrorCode.NO_STATEMENT,
                    command.span(),
                    command.verb().word() + " takes "
                            + (least == 2 ? "two paths" : most == 1 ? "one path" : "one or more paths"));
        }
        return command.words().stream()
                .map(word -> settings.resolve(word.text(), word.span()))
                .toList();
    }

    private FileSystem system(Path path) throws IOException {
        return path.getFileSystem(settings.hadoop());
    }

    private static void check(boolean succeeded, String otherwise) throws IOException {
        if (!succeeded) {
            throw new IOException(otherwise);
        }
    }
}
