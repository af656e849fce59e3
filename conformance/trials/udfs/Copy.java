import java.io.IOException;
import org.apache.pig.EvalFunc;
import org.apache.pig.data.BagFactory;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.logicalLayer.schema.Schema;

/** A new bag with the members of its argument. */
public class Copy extends EvalFunc<DataBag> {
    @Override
    public DataBag exec(Tuple input) throws IOException {
        DataBag copy = BagFactory.getInstance().newDefaultBag();
        ((DataBag) input.get(0)).forEach(copy::add);
        return copy;
    }

    @Override
    public Schema outputSchema(Schema input) {
        return input;
    }
}
