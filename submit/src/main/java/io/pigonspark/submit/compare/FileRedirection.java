package io.pigonspark.submit.compare;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.Statement;
import io.pigonspark.parser.syntax.Verb;
import io.pigonspark.spark.session.Settings;
import io.pigonspark.submit.script.ScriptFiles;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.Path;

/** Sends the file commands of a script to the scratch folder. */
final class FileRedirection {
    private final Settings settings;
    private final Overlay overlay;
    private final Copies copies;

    /** Is told of each copy or move, with places in the scratch folder. */
    interface Copies {
        void made(String from, String to, String written);
    }

    FileRedirection(Settings settings, Overlay overlay, Copies copies) {
        this.settings = settings;
        this.overlay = overlay;
        this.copies = copies;
    }

    /** The commands in its place. `exec` runs the STOREs that wait, as any file command does. */
    List<String> of(Statement.Command command) {
        List<String> words = command.words().stream().map(Statement.Word::text).toList();
        String verb = command.verb() == Verb.FS && !words.isEmpty()
                ? words.get(0)
                : "-" + command.verb().word();
        List<String> paths = words.stream()
                .filter(word -> command.verb() != Verb.FS || !word.startsWith("-"))
                .toList();
        Span span = command.span();
        return switch (verb) {
            case "-rm", "-rmf", "-rmr", "-rmdir" ->
                Stream.concat(
                                Stream.of("exec"),
                                paths.stream()
                                        .map(path -> "fs -rm -r -f -skipTrash " + quoted(overlay.written(path, span))))
                        .toList();
            case "-mkdir" ->
                Stream.concat(
                                Stream.of("exec"),
                                paths.stream().map(path -> "fs -mkdir -p " + quoted(overlay.made(path, span))))
                        .toList();
            case "-touchz", "-touch", "-chmod", "-chown", "-chgrp", "-setrep", "-expunge" -> List.of("exec");
            case "-cp", "-mv", "-put", "-get", "-copyFromLocal", "-copyToLocal", "-moveFromLocal", "-getmerge" ->
                copy(verb, paths, span);
            case "-ls",
                    "-lsr",
                    "-cat",
                    "-text",
                    "-tail",
                    "-head",
                    "-du",
                    "-dus",
                    "-df",
                    "-count",
                    "-stat",
                    "-test",
                    "-checksum",
                    "-pwd" -> List.of("exec");
            case "-cd" -> changeDirectory(paths, span);
            default -> throw Redirection.refusal(span, "fs " + verb);
        };
    }

    private List<String> changeDirectory(List<String> paths, Span span) {
        if (paths.size() != 1 || overlay.isCovered(paths.get(0), span)) {
            throw Redirection.refusal(span, "this cd");
        }
        Path folder = settings.resolve(paths.get(0), span);
        settings.changeDirectory(folder);
        return List.of("cd " + quoted(paths.get(0)));
    }

    private List<String> copy(String verb, List<String> paths, Span span) {
        if (paths.size() < 2) {
            throw new ScriptError(ErrorCode.NO_STATEMENT, span, verb.substring(1) + " takes two paths");
        }
        boolean fromLocal = verb.matches("-put|-\\w+FromLocal");
        boolean toLocal = verb.matches("-get|-getmerge|-copyToLocal");
        String written = paths.get(paths.size() - 1);
        String target = toLocal ? local(written) : written;
        List<String> commands = new ArrayList<>();
        for (String path : paths.subList(0, paths.size() - 1)) {
            String source = fromLocal ? local(path) : path;
            String from = overlay.read(source, span);
            // A folder that exists takes the source in, and keeps its other files.
            boolean into = !verb.equals("-getmerge") && (paths.size() > 2 || overlay.isFolder(target, span));
            boolean isGlob = source.matches(".*[*?\\[{].*");
            String to = overlay.written(into && !isGlob ? target + "/" + new Path(source).getName() : target, span);
            boolean moves = verb.matches("-mv|-moveFromLocal");
            commands.add("fs -mkdir -p " + quoted(into && isGlob ? to : StringUtils.substringBeforeLast(to, "/")));
            commands.add("fs "
                    + (verb.equals("-getmerge") ? verb : moves && from.startsWith(Overlay.ROOT) ? "-mv" : "-cp -f")
                    + " " + quoted(from) + " " + quoted(to));
            copies.made(from, to, written);
            if (moves && !isGlob) {
                overlay.written(source, span);
            }
        }
        return commands;
    }

    private static String local(String path) {
        return ScriptFiles.isRemote(path) ? path : "file:" + new File(path).getAbsolutePath();
    }

    private static String quoted(String path) {
        // Pig's fs keeps the quotes of a word.
        return path.matches("[^\\s;'\"]+") ? path : "'" + path + "'";
    }
}
