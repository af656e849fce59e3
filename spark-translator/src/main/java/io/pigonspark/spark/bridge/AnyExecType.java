package io.pigonspark.spark.bridge;

import java.util.Properties;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.MRExecType;

/** Answers to the names of all of Pig's modes, so that each leads to the advice of {@link MRExecutionEngine}. */
public final class AnyExecType extends MRExecType {
    @Override
    public boolean accepts(Properties properties) {
        return true;
    }
}
