import java.io.IOException;
import org.apache.pig.AccumulatorEvalFunc;
import org.apache.pig.data.Tuple;

/** The sum of a bag's last column, a batch at a time. */
public class Accumulated extends AccumulatorEvalFunc<Long> {
    private long sum;

    @Override
    public void accumulate(Tuple input) throws IOException {
        sum += new Total().exec(input);
    }

    @Override
    public Long getValue() {
        return sum;
    }

    @Override
    public void cleanup() {
        sum = 0;
    }
}
