package io.pigonspark.spark.compare;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.pigonspark.spark.format.Splits;
import io.pigonspark.spark.format.binary.BinaryRecords;
import java.io.Closeable;
import java.io.IOException;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.mapred.FsInput;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.jspecify.annotations.Nullable;

/** The formats that can be compared. Each is read by its own library, and not by the loader that a script would use. */
enum Encoding {
    TEXT(""),
    JSON(""),
    AVRO("Obj\1"),
    ORC("ORC"),
    PARQUET("PAR1"),
    BINSTORAGE("\1\2\3");

    private static final ObjectMapper MAPPER = new ObjectMapper();

    private final String magic;

    Encoding(String magic) {
        this.magic = magic;
    }

    /** The rows of one piece of a file. It gives null after the last. */
    record Reader(Callable<@Nullable String> next, Closeable file) {}

    /** By a file's first and last bytes, for a line of text may begin with ORC too. */
    static Encoding of(FileStatus file, Configuration hadoop, Encoding ofText) throws IOException {
        try (FSDataInputStream in = file.getPath().getFileSystem(hadoop).open(file.getPath())) {
            String head = new String(in.readNBytes(4), ISO_8859_1);
            in.seek(Math.max(0, file.getLen() - 4));
            String tail = new String(in.readNBytes(4), ISO_8859_1);
            if (head.equals("SEQ\6")) {
                throw new IOException("sequence files cannot be compared");
            }
            return Stream.of(AVRO, ORC, PARQUET, BINSTORAGE)
                    .filter(encoding -> head.startsWith(encoding.magic)
                            && (!encoding.isColumnar() || tail.startsWith(encoding.magic)))
                    .findFirst()
                    .orElse(ofText);
        }
    }

    boolean isColumnar() {
        return this == ORC || this == PARQUET;
    }

    Reader open(Splits.Piece piece, Configuration hadoop, TypedText text) throws IOException {
        if (this == AVRO) {
            FsInput input = new FsInput(new Path(piece.file()), hadoop);
            long length = input.length();
            DataFileReader<Object> records = new DataFileReader<>(input, new GenericDatumReader<>());
            records.sync(piece.start());
            return new Reader(
                    () -> {
                        boolean isPast = records.pastSync(piece.start() + piece.length());
                        if (!isPast && !records.hasNext() && records.previousSync() < length) {
                            throw new IOException("the file ends inside a block");
                        }
                        return isPast || !records.hasNext() ? null : text.ofRecord(records.next());
                    },
                    records);
        }
        if (this == BINSTORAGE) {
            BinaryRecords records = new BinaryRecords(piece, hadoop);
            return new Reader(() -> records.next().map(text::ofTagged).orElse(null), records);
        }
        LineRecordReader lines = new LineRecordReader();
        lines.initialize(
                new FileSplit(new Path(piece.file()), piece.start(), piece.length(), null),
                new TaskAttemptContextImpl(hadoop, new TaskAttemptID()));
        return new Reader(
                () -> {
                    if (!lines.nextKeyValue()) {
                        return null;
                    }
                    Text line = lines.getCurrentValue();
                    return this == JSON
                            ? text.ofRecord(MAPPER.readValue(line.getBytes(), 0, line.getLength(), Object.class))
                            : new String(line.getBytes(), 0, line.getLength(), ISO_8859_1);
                },
                lines);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
