package io.pigonspark.spark.format.columnar;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.syntax.FunctionSpec;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.orc.OrcConf;

/**
 * The options of OrcStorage.
 *
 * @param properties the ORC writer's settings
 * @param keepsTuples whether a bag with one field is stored as an array of structs, and not of that field
 */
record OrcOptions(Map<String, String> properties, boolean keepsTuples) implements Serializable {
    private static final String USAGE = "its options are -c NONE|ZLIB|SNAPPY|LZO, -s STRIPE_SIZE, -r ROW_INDEX_STRIDE, "
            + "-b BUFFER_SIZE, -v 0.11|0.12, -p and -k, in one string";

    static OrcOptions of(FunctionSpec spec) {
        if (spec.arguments().size() > 1) {
            throw wrong(spec, "takes one string of options");
        }
        Map<String, String> properties = new HashMap<>();
        boolean keepsTuples = false;
        for (String options : spec.arguments()) {
            properties.put(OrcConf.BLOCK_PADDING.getAttribute(), "false");
            Deque<String> words = Pattern.compile("[^\\s=]+")
                    .matcher(options)
                    .results()
                    .map(MatchResult::group)
                    .collect(Collectors.toCollection(ArrayDeque::new));
            while (!words.isEmpty()) {
                String option = words.pop();
                BiConsumer<OrcConf, String> take = (key, allowed) -> {
                    String value = Objects.toString(words.poll(), "");
                    if (!value.matches(allowed)) {
                        throw wrong(spec, "cannot take '" + value + "' for " + option);
                    }
                    properties.put(key.getAttribute(), value);
                };
                switch (option.replaceFirst("^--", "-")) {
                    case "-s", "-stripeSize" -> take.accept(OrcConf.STRIPE_SIZE, "\\d{1,18}");
                    case "-r", "-rowIndexStride" -> take.accept(OrcConf.ROW_INDEX_STRIDE, "0|[1-9]\\d{3,8}");
                    case "-b", "-bufferSize" -> take.accept(OrcConf.BUFFER_SIZE, "[1-9]\\d{0,8}");
                    case "-c", "-compress" -> take.accept(OrcConf.COMPRESS, "NONE|ZLIB|SNAPPY|LZO");
                    case "-v", "-version" -> take.accept(OrcConf.WRITE_FORMAT, "0\\.1[12]");
                    case "-p", "-blockPadding" -> properties.put(OrcConf.BLOCK_PADDING.getAttribute(), "true");
                    case "-k", "-keepSingleFieldTuple" -> keepsTuples = true;
                    default -> throw wrong(spec, "has no option " + option);
                }
            }
        }
        return new OrcOptions(properties, keepsTuples);
    }

    private static ScriptError wrong(FunctionSpec spec, String fault) {
        return new ScriptError(ErrorCode.ARGUMENT, spec.span(), "OrcStorage " + fault, USAGE);
    }
}
