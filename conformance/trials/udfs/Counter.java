import org.apache.pig.EvalFunc;
import org.apache.pig.data.Tuple;

/** How many rows its task has seen. */
public class Counter extends EvalFunc<Long> {
    private long seen;

    @Override
    public Long exec(Tuple input) {
        return seen++;
    }
}
