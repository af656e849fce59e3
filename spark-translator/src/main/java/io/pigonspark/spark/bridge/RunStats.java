package io.pigonspark.spark.bridge;

import io.pigonspark.parser.source.ScriptError;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.mapred.JobClient;
import org.apache.pig.PigRunner;
import org.apache.pig.impl.PigContext;
import org.apache.pig.tools.pigstats.InputStats;
import org.apache.pig.tools.pigstats.OutputStats;
import org.apache.pig.tools.pigstats.PigStats;
import org.jspecify.annotations.Nullable;

/** What a driver script learns of one run. Spark's stages are no jobs of Pig's, so the graph of jobs is empty. */
public final class RunStats extends PigStats {
    private final List<OutputStats> outputs;
    private final List<InputStats> inputs;
    private final List<String> errors;

    RunStats(PigContext context, long started, DriverHost.Outcome outcome, List<OutputStats> outputs) {
        this.outputs = List.copyOf(outputs);
        this.inputs = outcome.inputs().entrySet().stream()
                .map(input -> new InputStats(input.getKey(), -1, input.getValue(), true))
                .toList();
        this.errors = outcome.outputs().stream()
                .flatMap(output -> Stream.ofNullable(output.error()))
                .map(ScriptError::getMessage)
                .toList();
        pigContext = context;
        jobPlan = new JobGraph();
        startTime = started;
        endTime = System.currentTimeMillis();
        errorMessage = errors.stream().findFirst().orElse(null);
        returnCode = errors.isEmpty()
                ? PigRunner.ReturnCode.SUCCESS
                : errors.size() == outputs.size() ? PigRunner.ReturnCode.FAILURE : PigRunner.ReturnCode.PARTIAL_FAILURE;
    }

    @Override
    public List<OutputStats> getOutputStats() {
        return outputs;
    }

    @Override
    public List<InputStats> getInputStats() {
        return inputs;
    }

    @Override
    public @Nullable OutputStats result(String alias) {
        return outputs.stream()
                .filter(output -> alias.equals(output.getAlias()))
                .reduce((earlier, later) -> later)
                .orElse(null);
    }

    @Override
    public int getNumberJobs() {
        return outputs.size();
    }

    @Override
    public long getBytesWritten() {
        return outputs.stream()
                .mapToLong(output -> Math.max(0, output.getBytes()))
                .sum();
    }

    @Override
    public long getRecordWritten() {
        return outputs.stream()
                .mapToLong(output -> Math.max(0, output.getRecords()))
                .sum();
    }

    @Override
    public List<String> getAllErrorMessages() {
        return errors;
    }

    @Override
    public String getDisplayString() {
        return outputs.stream().map(OutputStats::getDisplayString).collect(Collectors.joining());
    }

    @Override
    public boolean isEmbedded() {
        return false;
    }

    @Override
    public Map<String, List<PigStats>> getAllStats() {
        throw unknown("the runs within a run");
    }

    @Override
    @Deprecated
    public JobClient getJobClient() {
        throw unknown("MapReduce's client");
    }

    @Override
    public long getSMMSpillCount() {
        throw unknown("the spills of bags");
    }

    @Override
    public long getProactiveSpillCountObjects() {
        throw unknown("the spills of bags");
    }

    @Override
    public long getProactiveSpillCountRecords() {
        throw unknown("the spills of bags");
    }

    private static UnsupportedOperationException unknown(String what) {
        return new UnsupportedOperationException("on Spark, the stats do not have " + what);
    }
}
