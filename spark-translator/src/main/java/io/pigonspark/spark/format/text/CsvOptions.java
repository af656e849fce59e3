package io.pigonspark.spark.format.text;

import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.spark.format.records.Arguments;
import io.pigonspark.spark.format.text.TextOptions.Flag;
import java.io.Serializable;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The arguments of CSVExcelStorage. */
public record CsvOptions(byte delimiter, Multiline multiline, LineBreaks lineBreaks, Header header)
        implements Serializable {
    /** Whether a quoted field may hold line breaks. */
    public enum Multiline {
        YES_MULTILINE,
        NO_MULTILINE
    }

    /** How a STORE writes line breaks. */
    public enum LineBreaks {
        UNIX,
        WINDOWS,
        NOCHANGE
    }

    /** What becomes of the header row. Only two of these differ from the default. */
    public enum Header {
        DEFAULT,
        READ_INPUT_HEADER,
        SKIP_INPUT_HEADER,
        WRITE_OUTPUT_HEADER,
        SKIP_OUTPUT_HEADER
    }

    public static CsvOptions of(FunctionSpec spec) {
        List<String> arguments = Arguments.filled(spec, 0, ",", "NO_MULTILINE", "NOCHANGE", "DEFAULT");
        return new CsvOptions(
                TextOptions.delimiter(arguments.get(0), spec),
                Arguments.choice(spec, arguments.get(1), Multiline.class),
                Arguments.choice(spec, arguments.get(2), LineBreaks.class),
                Arguments.choice(spec, arguments.get(3), Header.class));
    }

    public static TextOptions csvLoader(FunctionSpec spec) {
        Arguments.filled(spec, 0);
        return new TextOptions(false, (byte) ',', Set.of(Flag.QUOTES, Flag.NO_EMPTY_LAST_FIELD, Flag.NO_SCHEMA));
    }

    public TextOptions text() {
        Set<Flag> flags = EnumSet.of(Flag.QUOTES);
        if (multiline == Multiline.YES_MULTILINE) {
            flags.add(Flag.MULTILINE);
        }
        if (header == Header.SKIP_INPUT_HEADER) {
            flags.add(Flag.SKIP_HEADER);
        }
        return new TextOptions(false, delimiter, flags);
    }
}
