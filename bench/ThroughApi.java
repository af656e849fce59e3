import io.pigonspark.PigSession;
import java.util.Map;
import org.apache.spark.sql.SparkSession;

/** Runs a query as a program would, on a session of its own making, and prints the seconds of that call. */
public final class ThroughApi {
    private ThroughApi() {}

    public static void main(String[] args) {
        SparkSession spark = SparkSession.builder().getOrCreate();
        long start = System.nanoTime();
        try (PigSession pig = new PigSession(spark)) {
            pig.runScript(args[0], Map.of("IN", args[1], "OUT", args[2]));
        }
        System.out.println((System.nanoTime() - start) / 1e9);
        System.exit(0);
    }
}
