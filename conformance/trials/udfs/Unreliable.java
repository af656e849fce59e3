import java.io.File;
import java.io.IOException;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.pig.FilterFunc;
import org.apache.pig.data.Tuple;

/** Fails at random rows, until a folder holds as many notes of that as are wanted. */
public class Unreliable extends FilterFunc {
    private static final int FAILURES = 3;

    private final String folder;

    public Unreliable(String folder) {
        this.folder = folder;
    }

    @Override
    public Boolean exec(Tuple input) throws IOException {
        if (ThreadLocalRandom.current().nextInt(5_000) == 0) {
            for (int i = 0; i < FAILURES; i++) {
                if (new File(folder + i + ".done").mkdir()) {
                    throw new IOException("an injected fault");
                }
            }
        }
        return true;
    }
}
