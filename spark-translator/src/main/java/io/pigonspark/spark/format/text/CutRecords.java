package io.pigonspark.spark.format.text;

import java.io.IOException;

/**
 * Lines of CSV that are not joined. One whose first field ends in a lone quote is the rest of a quoted field that a line
 * break has cut. Pig opens a quote there, and so keeps the values after it out of columns that are not theirs. Moving
 * the quote to the front of the line has that effect.
 */
record CutRecords(Lines.Source source, byte delimiter) implements Lines.Source {
    private static final long QUOTES = ByteSearch.repeat(CsvSyntax.QUOTE);

    @Override
    public void fill(Lines lines) throws IOException {
        source.fill(lines);
        byte[] bytes = lines.bytes;
        long delimiters = ByteSearch.repeat(delimiter);
        for (int line = 0; line < lines.count; line++) {
            int start = lines.starts[line];
            if (bytes[start] != CsvSyntax.QUOTE) {
                int last = ByteSearch.indexOf(bytes, start, lines.ends[line], delimiters) - 1;
                if (last > start && bytes[last] == CsvSyntax.QUOTE && hasOnlyPairs(bytes, start, last)) {
                    System.arraycopy(bytes, start, bytes, start + 1, last - start);
                    bytes[start] = CsvSyntax.QUOTE;
                }
            }
        }
    }

    private static boolean hasOnlyPairs(byte[] bytes, int start, int end) {
        int quote = ByteSearch.indexOf(bytes, start, end, QUOTES);
        while (quote + 1 < end && bytes[quote + 1] == CsvSyntax.QUOTE) {
            quote = ByteSearch.indexOf(bytes, quote + 2, end, QUOTES);
        }
        return quote == end;
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
