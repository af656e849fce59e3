package io.pigonspark.spark.format.text;

import org.apache.spark.unsafe.types.UTF8String;

/** How a line is cut into fields. */
interface FieldSyntax {
    static FieldSyntax of(TextOptions options) {
        return options.has(TextOptions.Flag.QUOTES)
                ? new CsvSyntax(options.delimiter(), options.has(TextOptions.Flag.NO_EMPTY_LAST_FIELD))
                : options.wholeLines() ? new WholeLine() : new Delimited(options.delimiter());
    }

    /**
     * Notes where the fields after the first begin, in {@code bounds[next]} up to {@code bounds[last]}, and gives the
     * first place that it did not fill. Nothing that it notes is beyond {@code end + 1}.
     */
    int split(byte[] bytes, int start, int end, int[] bounds, int next, int last);

    /** The number of fields from the start of one to the end of its line. */
    int count(byte[] bytes, int start, int end);

    /** Whether a field of no bytes is empty text, and not null. */
    boolean keepsEmpty(boolean endsLine);

    /** Whether a row without a schema is one field shorter if its last is empty. */
    default boolean dropsEmptyLast() {
        return false;
    }

    default UTF8String value(byte[] bytes, int start, int end) {
        return UTF8String.fromBytes(bytes, start, end - start);
    }

    /** TextLoader's. */
    record WholeLine() implements FieldSyntax {
        @Override
        public int split(byte[] bytes, int start, int end, int[] bounds, int next, int last) {
            return next;
        }

        @Override
        public int count(byte[] bytes, int start, int end) {
            return 1;
        }

        @Override
        public boolean keepsEmpty(boolean endsLine) {
            return true;
        }
    }

    /** PigStorage's. */
    record Delimited(byte delimiter) implements FieldSyntax {
        @Override
        public int split(byte[] bytes, int start, int end, int[] bounds, int next, int last) {
            long repeated = ByteSearch.repeat(delimiter);
            int place = next;
            for (int word = start; word < end && place <= last; word += Long.BYTES) {
                for (long found = ByteSearch.matches(bytes, word, repeated);
                        found != 0 && place <= last;
                        found &= found - 1) {
                    bounds[place++] = Math.min(end, word + ByteSearch.offsetOfFirst(found)) + 1;
                }
            }
            return place;
        }

        @Override
        public int count(byte[] bytes, int start, int end) {
            return 1 + ByteSearch.count(bytes, start, end, delimiter);
        }

        @Override
        public boolean keepsEmpty(boolean endsLine) {
            return false;
        }
    }
}
