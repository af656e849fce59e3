package io.pigonspark.spark.format.text;

import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.io.Text;

/** A line for Hadoop's readers to fill. Their own limit skips a long line, and without it they fill the heap. */
public final class LimitedLine extends Text {
    @Override
    public void append(byte[] more, int start, int length) {
        if ((long) getLength() + length > Lines.LONGEST_LINE) {
            ExceptionUtils.rethrow(Lines.tooLong());
        }
        super.append(more, start, length);
    }
}
