import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.pig.EvalFunc;
import org.apache.pig.data.Tuple;

/** The text of a file in the distributed cache. */
public class Cached extends EvalFunc<String> {
    private final String path;

    public Cached(String path) {
        this.path = path;
    }

    @Override
    public List<String> getCacheFiles() {
        return List.of(path + "#cached");
    }

    @Override
    public String exec(Tuple input) throws IOException {
        return Files.readString(Path.of("cached")).strip();
    }
}
