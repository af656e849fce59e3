package io.pigonspark.spark.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.Locale;

/** Java passes text to the system in the locale's encoding, and under cron that is ASCII. */
public final class MachineText {
    public static final String ADVICE = "run it with LC_ALL=C.UTF-8";

    private static final Charset ENCODING = Charset.forName(System.getProperty("sun.jnu.encoding", "UTF-8"));

    private MachineText() {}

    /** Whether a path or an argument stays what it is, on its way to or from the system. */
    public static boolean survives(String text) {
        return ENCODING.newEncoder().canEncode(text);
    }

    /** A command for sh or bash, in ASCII. */
    public static String command(String line) {
        if (line.chars().allMatch(character -> character < 0x80)) {
            return line;
        }
        StringBuilder escaped = new StringBuilder();
        for (byte next : line.getBytes(UTF_8)) {
            escaped.append(String.format(Locale.ROOT, "\\%03o", next & 0xFF));
        }
        return "eval \"$(printf '" + escaped + "')\"";
    }
}
