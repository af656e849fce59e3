package io.pigonspark.submit.script;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.SparkStageInfo;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.JavaSparkStatusTracker;
import org.apache.spark.sql.SparkSession;

/** How far Spark's running stages have come. */
public record Progress(int stage, int done, int total) {
    /** Nothing while no stage runs. */
    public static Optional<Progress> of(SparkSession spark) {
        JavaSparkStatusTracker tracker =
                JavaSparkContext.fromSparkContext(spark.sparkContext()).statusTracker();
        List<SparkStageInfo> stages = Arrays.stream(tracker.getActiveStageIds())
                .mapToObj(tracker::getStageInfo)
                .filter(Objects::nonNull)
                .toList();
        int total = stages.stream().mapToInt(SparkStageInfo::numTasks).sum();
        int done = stages.stream().mapToInt(SparkStageInfo::numCompletedTasks).sum();
        return total == 0
                ? Optional.empty()
                : Optional.of(new Progress(stages.get(0).stageId() + 1, Math.min(total, done), total));
    }
}
