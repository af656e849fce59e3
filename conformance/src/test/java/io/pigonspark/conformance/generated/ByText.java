package io.pigonspark.conformance.generated;

import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.pig.impl.io.PigNullableWritable;

/** The partitioner of generated scripts. PARTITION BY takes no name from a DEFINE. */
public final class ByText extends Partitioner<PigNullableWritable, Writable> {
    static final String CLAUSE = " PARTITION BY " + ByText.class.getName() + " PARALLEL 3";

    @Override
    public int getPartition(PigNullableWritable key, Writable value, int parts) {
        return Math.floorMod(Own.shown(key.getValueAsPigType()).hashCode(), parts);
    }
}
