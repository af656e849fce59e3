import java.io.IOException;
import org.apache.pig.EvalFunc;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.Tuple;

/** The sum of the last column of its last argument, a bag. */
public class Total extends EvalFunc<Long> {
    @Override
    public Long exec(Tuple input) throws IOException {
        long sum = 0;
        for (Tuple member : (DataBag) input.get(input.size() - 1)) {
            sum += (Long) member.get(member.size() - 1);
        }
        return sum;
    }
}
