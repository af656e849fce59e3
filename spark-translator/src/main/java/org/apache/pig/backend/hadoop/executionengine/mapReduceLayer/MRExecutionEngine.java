package org.apache.pig.backend.hadoop.executionengine.mapReduceLayer;

import io.pigonspark.spark.bridge.DriverScript;
import java.util.UUID;
import org.apache.pig.backend.executionengine.ExecException;
import org.apache.pig.backend.hadoop.executionengine.HExecutionEngine;
import org.apache.pig.impl.PigContext;
import org.apache.pig.newplan.logical.relational.LogicalPlan;
import org.apache.pig.tools.pigstats.EmptyPigStats;
import org.apache.pig.tools.pigstats.PigStats;
import org.apache.pig.tools.pigstats.ScriptState;
import org.apache.pig.tools.pigstats.mapreduce.MRScriptState;

/** Takes the place of Pig's engine in our jar, so that a program which makes a PigServer is told what to call. */
public class MRExecutionEngine extends HExecutionEngine {
    /** For all of Pig's own ways to start. */
    public static final String ADVICE =
            "this is pig-on-spark's jar, in which Apache Pig's engines do not run; use io.pigonspark.PigSession, or call io.pigonspark.submit.Main.run with the arguments of a Pig command line";

    /** Pig makes an engine even to read a schema, so only using one is refused. */
    public MRExecutionEngine(PigContext context) {
        super(context);
    }

    @Override
    public void init() throws ExecException {
        throw new ExecException(ADVICE);
    }

    @Override
    public ScriptState instantiateScriptState() {
        refuseUnlessDriven();
        return new MRScriptState(UUID.randomUUID().toString());
    }

    @Override
    public PigStats instantiatePigStats() {
        refuseUnlessDriven();
        return new EmptyPigStats();
    }

    @Override
    public PigStats launchPig(LogicalPlan plan, String group, PigContext context) throws ExecException {
        throw new ExecException(ADVICE);
    }

    /** Pig's adapters for driver scripts make a PigServer, only to register their interpreter's jar. */
    private void refuseUnlessDriven() {
        if (!(pigContext instanceof DriverScript)) {
            throw new UnsupportedOperationException(ADVICE);
        }
    }
}
