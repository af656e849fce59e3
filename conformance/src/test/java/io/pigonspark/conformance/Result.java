package io.pigonspark.conformance;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;

/** What a run gave: its exit code, and the lines of standard output, of each new file, and of each folder's part files. */
record Result(int exit, Map<String, List<String>> outputs) {
    private static final Pattern LITTER =
            Pattern.compile("pig_\\d+\\.log|.*\\.(expanded|substituted|pyc)|.*\\$py\\.class");

    static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }

    static Result gather(int exit, byte[] printed, Path folder, List<Path> before) throws IOException {
        Map<String, List<String>> outputs = new LinkedHashMap<>();
        if (printed.length > 0) {
            outputs.put(
                    "stdout",
                    readable(printed).stream()
                            .map(row -> row.replace(folder.toString(), "$PWD"))
                            .toList());
        }
        for (Path file : filesIn(folder)) {
            Path relative = folder.relativize(file);
            String name = file.getFileName().toString();
            if (before.contains(file) || isLitter(file)) {
                continue;
            }
            byte[] content = content(file);
            if (name.equals(".pig_schema")) {
                outputs.put(relative.toString(), List.of(sortedJson(content)));
            } else if (name.equals(".pig_header") || (relative.getNameCount() == 1 && !name.startsWith("."))) {
                outputs.put(relative.toString(), readable(content));
            } else if (!name.startsWith(".") && !name.startsWith("_") && content.length > 0) {
                List<String> rows = outputs.computeIfAbsent(relative.getParent() + "/", unseen -> new ArrayList<>());
                if (Stream.of("\1\2\3", "Obj\1", "ORC", "PAR1").anyMatch(new String(content, ISO_8859_1)::startsWith)) {
                    outputs.put(relative.getParent() + "/", new ArrayList<>(List.of("(binary)")));
                } else {
                    rows.addAll(readable(content));
                }
            }
        }
        return new Result(exit, outputs);
    }

    static List<String> lines(String text) {
        return text.isEmpty()
                ? List.of()
                : List.of((text.endsWith("\n") ? text.substring(0, text.length() - 1) : text).split("\n", -1));
    }

    private static byte[] content(Path file) throws IOException {
        String name = file.toString();
        try (InputStream raw = Files.newInputStream(file);
                InputStream in = name.endsWith(".gz")
                        ? new GZIPInputStream(raw)
                        : name.endsWith(".bz2") ? new BZip2CompressorInputStream(raw) : raw) {
            return in.readAllBytes();
        }
    }

    private static String sortedJson(byte[] json) throws IOException {
        ObjectMapper mapper = new ObjectMapper().enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS);
        return mapper.writeValueAsString(mapper.readValue(json, Object.class))
                .replaceAll("\":(?!:)", "\": ")
                .replaceAll(",(?=[\"{])", ", ");
    }

    /** Control characters, and bytes that are not UTF-8, are written as {@code \xHH}. */
    private static List<String> readable(byte[] bytes) {
        CharsetDecoder decoder = UTF_8.newDecoder();
        ByteBuffer in = ByteBuffer.wrap(bytes);
        CharBuffer out = CharBuffer.allocate(4 * bytes.length);
        for (CoderResult step = decoder.decode(in, out, true); step.isError(); step = decoder.decode(in, out, true)) {
            out.put(String.format("\\x%02x", in.get()));
        }
        return lines(Pattern.compile("[\\x00-\\x08\\x0b-\\x1f]")
                .matcher(out.flip())
                .replaceAll(control ->
                        String.format("\\\\x%02x", (int) control.group().charAt(0))));
    }

    static boolean isLitter(Path file) {
        return LITTER.matcher(file.getFileName().toString()).matches();
    }
}
