package io.pigonspark.spark.format.text;

import io.pigonspark.spark.value.DataError;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.spark.unsafe.types.UTF8String;

/** The records of CSV whose fields may hold line breaks. As in Pig, each break becomes LF. */
final class JoinedLines implements Lines.Source {
    /** One stray quote must not pull all the rest of a large file into memory. */
    private static final int LONGEST_RECORD = 128 << 20;

    private static final byte[] FEED = {'\n'};

    private final Lines.Source source;
    private final CsvSyntax syntax;
    private final Consumer<UTF8String> unfinished;
    private final Lines single = new Lines();
    private int next;
    private boolean ended;

    /** A record that the end of the file cuts short is dropped, as in Pig, and goes to {@code unfinished}. */
    JoinedLines(Lines.Source source, CsvSyntax syntax, Consumer<UTF8String> unfinished) {
        this.source = source;
        this.syntax = syntax;
        this.unfinished = unfinished;
    }

    @Override
    public void fill(Lines records) throws IOException {
        records.count = 0;
        int used = 0;
        while (records.hasRoom(used) && hasLine()) {
            used = addRecord(records, used);
        }
    }

    private int addRecord(Lines records, int start) throws IOException {
        int end = start;
        CsvSyntax.Ending ending = CsvSyntax.Ending.RECORD_ENDS;
        do {
            ending = syntax.ending(single, next, ending == CsvSyntax.Ending.IN_QUOTES);
            end = records.put(end, single.bytes, single.starts[next], single.ends[next]);
            next++;
            if (ending == CsvSyntax.Ending.RECORD_ENDS) {
                records.add(start, end);
                return end;
            }
            if (end - start > LONGEST_RECORD) {
                throw new IOException("a quote is still open after 128 MiB, in the record that begins "
                        + DataError.quote(firstLine(records, start, end)));
            }
            end = records.put(end, FEED, 0, FEED.length);
        } while (hasLine());
        unfinished.accept(firstLine(records, start, end));
        return start;
    }

    private static UTF8String firstLine(Lines records, int start, int end) {
        return UTF8String.fromBytes(records.bytes, start, ByteSearch.lineEnd(records.bytes, start, end) - start);
    }

    private boolean hasLine() throws IOException {
        if (next == single.count && !ended) {
            source.fill(single);
            next = 0;
            ended = single.count == 0;
        }
        return !ended;
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
