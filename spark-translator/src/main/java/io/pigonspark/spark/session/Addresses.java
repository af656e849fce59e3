package io.pigonspark.spark.session;

import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import java.net.URL;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** Says where the address of a server that cannot be reached has come from. */
public final class Addresses {
    /** What {@link Causes#describe} says of such a server. */
    private static final Pattern UNREACHED =
            Pattern.compile("(?:no server answers at|there is no host) ([^\\s:]+)(:\\d+)?");

    private Addresses() {}

    public static ScriptError advise(ScriptError error, Settings settings) {
        Matcher server = UNREACHED.matcher(error.getMessage());
        Span span = error.span();
        if (error.hint() != null || span == null || !server.find()) {
            return error;
        }
        Configuration hadoop = settings.hadoop();
        if (span.text().contains("://" + server.group(1))) {
            return error.withHint("the script names this address; is its name node running, and on that port?");
        }
        return Stream.concat(
                        Stream.of("fs.defaultFS"),
                        hadoop.getValByRegex("^dfs\\.namenode\\.rpc-address").keySet().stream()
                                .sorted())
                .filter(key -> hadoop.get(key, "").contains(server.group(1)))
                .findFirst()
                .map(key -> error.withHint(key + " is " + hadoop.get(key) + ", set by " + source(hadoop, key)
                        + "; start that name node, or use this machine's files with -x local"))
                .orElse(error);
    }

    private static String source(Configuration hadoop, String key) {
        String[] sources = Objects.requireNonNullElse(hadoop.getPropertySources(key), new String[] {"the program"});
        String last = sources[sources.length - 1];
        URL file = last.endsWith(".xml") ? hadoop.getResource(last) : null;
        return file == null ? last : file.getPath();
    }
}
