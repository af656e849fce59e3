package io.pigonspark.spark.stream;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Secrets;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.StreamCommand;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.lowering.ProgramCode;
import io.pigonspark.spark.program.PartitionOperator;
import io.pigonspark.spark.session.Causes;
import io.pigonspark.spark.session.Settings;
import io.pigonspark.spark.shipping.UserCode;
import io.pigonspark.spark.shipping.WorkingFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.fs.permission.FsPermission;
import org.jspecify.annotations.Nullable;

/** A STREAM's command on the driver: its files are checked and shipped, and those that it leaves are gathered. */
public final class StreamProgram implements ProgramCode {
    private static final Pattern SCRIPT_WORD =
            Pattern.compile("\\s*(?:(?:perl|python[\\d.]*|ruby|sh|bash)\\s+(?:-\\S+\\s+)*)?([^\\s'\"]+)");

    private final Settings settings;
    private final Span span;
    private final StreamCommand command;
    private final LineWriter writer;
    private final LineParser parser;
    private org.apache.hadoop.fs.@Nullable Path sideFiles;

    public StreamProgram(
            Settings settings,
            Span span,
            StreamCommand command,
            Function<FunctionSpec, LineWriter> writers,
            Function<FunctionSpec, LineParser> parsers) {
        this.settings = settings;
        this.span = span;
        this.command = command;
        this.writer = first(command.inputs())
                .map(StreamCommand.Endpoint::serializer)
                .map(writers)
                .orElse(DelimitedLines.TABS);
        this.parser = first(command.outputs())
                .map(StreamCommand.Endpoint::serializer)
                .map(parsers)
                .orElse(DelimitedLines.TABS);
        if (command.commandLine().isBlank()) {
            throw new ScriptError(ErrorCode.ARGUMENT, span, "the command is empty");
        }
    }

    private static Optional<StreamCommand.Endpoint> first(List<StreamCommand.Endpoint> ends) {
        return ends.stream().findFirst();
    }

    @Override
    public String commandLine() {
        return command.commandLine();
    }

    @Override
    public Untyped untyped() {
        return parser.untyped();
    }

    @Override
    public PartitionOperator operator(Schema input) {
        List<String> secondary = command.outputs().stream()
                .skip(1)
                .map(StreamCommand.Endpoint::file)
                .filter(Objects::nonNull)
                .toList();
        if (sideFiles == null && (!secondary.isEmpty() || command.errorFolder() != null)) {
            // A STORE's folder must not exist before it is written.
            sideFiles = settings.resolve(
                    settings.get("pig.temp.dir").orElse("/tmp") + "/pig-on-spark-" + UUID.randomUUID(), span);
            settings.userCode().removeAtEnd(sideFiles, settings.hadoop());
            try {
                FileSystem.mkdirs(sideFiles.getFileSystem(settings.hadoop()), sideFiles, new FsPermission("700"));
            } catch (IOException e) {
                throw new ScriptError(
                        ErrorCode.OUTPUT,
                        span,
                        "cannot make " + sideFiles + ": " + Causes.describe(e),
                        "choose another pig.temp.dir");
            }
        }
        Matcher word = SCRIPT_WORD.matcher(command.commandLine());
        String program = word.lookingAt() ? word.group(1) : "";
        List<WorkingFile> files = provideFiles(program);
        Launch launch = new Launch(
                command.commandLine(),
                Secrets.masked(command.commandLine()).strip(),
                first(command.inputs()).map(StreamCommand.Endpoint::file).orElse(null),
                first(command.outputs()).map(StreamCommand.Endpoint::file).orElse(null),
                secondary,
                command.errorFolder(),
                command.errorFiles(),
                sideFiles == null ? null : sideFiles.toString());
        return new StreamRows(launch, settings.userCode().shipment(), files, input, writer, parser);
    }

    private List<WorkingFile> provideFiles(String program) {
        List<WorkingFile> files = new ArrayList<>();
        UserCode code = settings.userCode();
        try {
            for (String file : command.shipped()) {
                if (!Files.exists(Path.of(file))) {
                    throw new ScriptError(ErrorCode.ARGUMENT, span, "there is no file " + file + " to ship");
                }
                files.addAll(code.ship(Path.of(file)));
            }
            // As in Pig, a program in the working folder needs no SHIP.
            if (!program.replaceFirst("^\\./", "").contains("/") && Files.isRegularFile(Path.of(program))) {
                files.addAll(code.ship(Path.of(program)));
            }
            for (String address : command.cached()) {
                String[] parts = address.split("#", 2);
                org.apache.hadoop.fs.Path file = settings.resolve(parts[0], span);
                if (!file.getFileSystem(settings.hadoop()).exists(file)) {
                    throw new ScriptError(ErrorCode.ARGUMENT, span, "there is no file " + file + " to cache");
                }
                files.add(code.cache(file + (parts.length == 2 ? "#" + parts[1] : "")));
            }
            return List.copyOf(files);
        } catch (IOException e) {
            throw new ScriptError(ErrorCode.ARGUMENT, span, "cannot ship the command's files: " + Causes.describe(e));
        }
    }

    @Override
    public synchronized void deliverFiles(org.apache.hadoop.fs.Path output) throws IOException {
        Configuration hadoop = settings.hadoop();
        FileSystem staged = sideFiles == null ? null : sideFiles.getFileSystem(hadoop);
        if (sideFiles == null || staged == null || !staged.exists(sideFiles)) {
            return;
        }
        int prefix = staged.makeQualified(sideFiles).toString().length() + 1;
        for (RemoteIterator<LocatedFileStatus> files = staged.listFiles(sideFiles, true); files.hasNext(); ) {
            org.apache.hadoop.fs.Path file = files.next().getPath();
            FileUtil.copy(
                    staged,
                    file,
                    output.getFileSystem(hadoop),
                    new org.apache.hadoop.fs.Path(output, file.toString().substring(prefix)),
                    false,
                    hadoop);
        }
    }
}
