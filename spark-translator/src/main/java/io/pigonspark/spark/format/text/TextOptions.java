package io.pigonspark.spark.format.text;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.spark.format.records.Arguments;
import java.io.Serializable;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the arguments of a text loader or storer ask for.
 *
 * @param wholeLines whether each line is one field, as for TextLoader
 */
public record TextOptions(boolean wholeLines, byte delimiter, Set<Flag> flags) implements Serializable {
    public static final TextOptions LINES = new TextOptions(true, (byte) 0, Set.of(Flag.NO_SCHEMA));

    private static final Pattern CODED = Pattern.compile("\\\\(?:t.*|x(\\p{XDigit}{1,4})|u(\\d{1,5}))");

    /** PigStorage's options, and then those of CSV. */
    public enum Flag {
        SCHEMA,
        NO_SCHEMA,
        TAG_FILE,
        TAG_PATH,
        OVERWRITE,
        QUOTES,
        MULTILINE,
        SKIP_HEADER,
        /** As for CSVLoader, a line that ends in a delimiter has no field after it. */
        NO_EMPTY_LAST_FIELD
    }

    public static TextOptions textLoader(FunctionSpec spec) {
        if (!spec.arguments().isEmpty()) {
            throw new ScriptError(
                    ErrorCode.ARGUMENT,
                    spec.span(),
                    "TextLoader takes no arguments",
                    "to split lines at a delimiter, use PigStorage");
        }
        return LINES;
    }

    public static TextOptions pigStorage(FunctionSpec spec) {
        List<String> arguments = spec.arguments();
        if (arguments.size() > 2) {
            throw new ScriptError(
                    ErrorCode.ARGUMENT,
                    spec.span(),
                    "PigStorage takes a delimiter and one string of options",
                    "for example: PigStorage(',', '-schema -tagFile')");
        }
        return new TextOptions(
                false,
                arguments.isEmpty() ? (byte) '\t' : delimiter(arguments.get(0), spec),
                arguments.size() < 2 ? Set.of() : flags(arguments.get(1), spec.span()));
    }

    boolean has(Flag flag) {
        return flags.contains(flag);
    }

    /** The delimiter is one byte. Pig reads the digits after a backslash and a u as decimal. */
    public static byte delimiter(String text, FunctionSpec spec) {
        if (text.length() == 1) {
            return (byte) text.charAt(0);
        }
        Matcher coded = CODED.matcher(text);
        if (!coded.matches()) {
            throw new ScriptError(
                    ErrorCode.ARGUMENT,
                    spec.span(),
                    Arguments.owner(spec) + "'s delimiter is one character, not '" + text + "'",
                    "for a longer one, load with TextLoader and use STRSPLIT");
        }
        return (byte)
                (coded.group(1) != null
                        ? Integer.parseInt(coded.group(1), 16)
                        : coded.group(2) != null ? Integer.parseInt(coded.group(2)) : '\t');
    }

    private static Set<Flag> flags(String text, Span span) {
        Set<Flag> flags = EnumSet.noneOf(Flag.class);
        for (Matcher option =
                        Pattern.compile("(?<!\\S)--?(\\w+)(?:[= ]+(\\w+))?").matcher(text);
                option.find(); ) {
            switch (option.group(1)) {
                case "schema" -> flags.add(Flag.SCHEMA);
                case "noschema" -> flags.add(Flag.NO_SCHEMA);
                case "tagFile", "tagsource" -> flags.add(Flag.TAG_FILE);
                case "tagPath" -> flags.add(Flag.TAG_PATH);
                case "overwrite" ->
                    flags.addAll("true".equalsIgnoreCase(option.group(2)) ? Set.of(Flag.OVERWRITE) : Set.of());
                default ->
                    throw new ScriptError(
                            ErrorCode.ARGUMENT,
                            span,
                            "PigStorage has no option -" + option.group(1),
                            "its options are -schema, -noschema, -tagFile, -tagPath and -overwrite true");
            }
        }
        return flags;
    }
}
