import java.io.IOException;
import org.apache.pig.EvalFunc;
import org.apache.pig.data.Tuple;

public class Initials extends EvalFunc<String> {
    @Override
    public String exec(Tuple input) throws IOException {
        return ((String) input.get(0)).replaceAll("(\\S)\\S*\\s*", "$1.");
    }
}
