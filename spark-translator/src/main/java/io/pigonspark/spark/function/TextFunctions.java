package io.pigonspark.spark.function;

import org.apache.spark.sql.catalyst.util.ArrayData;
import java.util.ArrayList;
import java.util.Arrays;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.types.Field;
import org.apache.spark.sql.catalyst.InternalRow;
import io.pigonspark.spark.kernel.Kernel;
import java.util.List;
import java.util.Locale;
import io.pigonspark.planner.analysis.Named;
import org.jspecify.annotations.Nullable;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Schema;
import java.util.StringTokenizer;
import io.pigonspark.spark.value.Texts;
import io.pigonspark.planner.types.Type;
import org.apache.spark.unsafe.types.UTF8String;
import io.pigonspark.spark.value.Values;
import static io.pigonspark.planner.types.Kind.CHARARRAY;
import static io.pigonspark.spark.function.Builtin.builtin;

/** The functions of plain text. */
public final class TextFunctions {
    private static final Type TOKENS = new BagType(Schema.of(List.of(new Field("token", ScalarType.CHARARRAY))), "tuple_of_tokens", true);

    private TextFunctions() {}

    static List<Builtin> all() {
        return List.of(
                builtin("LOWER", "The text in lower case.")
                        .takes(CHARARRAY)
                        .runs(ScalarType.CHARARRAY, () -> new ChangeCase(false))
                        .example("LOWER('École')", "école"),
                builtin("UPPER", "The text in upper case.")
                        .takes(CHARARRAY)
                        .runs(ScalarType.CHARARRAY, () -> new ChangeCase(true))
                        .example("UPPER('straße')", "STRASSE"),
                builtin("TOKENIZE", "A bag of the words between any of some characters: by default space, `\"`, `,`, `(`, `)` and `*`.")
                        .takes(CHARARRAY)
                        .or(CHARARRAY, CHARARRAY)
                        .named(call -> new Named(
                                call.withDefaults(1, new Expression.Constant(" \",()*", ScalarType.CHARARRAY)).run(TOKENS, Tokenize::new),
                                "bag_of_tokenTuples_from_" + call.arguments().get(0).name()))
                        .example("TOKENIZE('red, green (blue)')", "{(red),(green),(blue)}")
                        .example("TOKENIZE('a-b+c', '+-')", "{(a),(b),(c)}"));
    }

    /** Spark's own depend on the locale in 3.5, and on ICU in 4. */
    public static final class ChangeCase extends Kernel {
        private final boolean upper;

        ChangeCase(boolean upper) {
            this.upper = upper;
        }

        public @Nullable UTF8String invoke(@Nullable UTF8String text) {
            if (text == null) {
                return null;
            }
            if (!Texts.isAscii(text)) {
                return UTF8String.fromString(upper ? text.toString().toUpperCase(Locale.ROOT) : text.toString().toLowerCase(Locale.ROOT));
            }
            char first = upper ? 'a' : 'A';
            byte[] changed = new byte[text.numBytes()];
            for (int i = 0; i < changed.length; i++) {
                byte letter = Texts.byteAt(text, i);
                changed[i] = letter >= first && letter < first + 26 ? (byte) (letter ^ ('a' - 'A')) : letter;
            }
            return UTF8String.fromBytes(changed);
        }
    }

    public static final class Tokenize extends Kernel {
        private transient @Nullable UTF8String known;
        private final boolean[] isSeparator = new boolean[256];

        public @Nullable ArrayData invoke(@Nullable UTF8String text, @Nullable UTF8String separators) {
            if (text == null) {
                return null;
            }
            if (separators == null) {
                throw failure("TOKENIZE was given null separators", null);
            }
            List<InternalRow> tokens = new ArrayList<>();
            if (!Texts.isAscii(separators)) {
                for (StringTokenizer words = new StringTokenizer(text.toString(), separators.toString()); words.hasMoreTokens(); ) {
                    tokens.add(Values.row(UTF8String.fromString(words.nextToken())));
                }
                return Values.array(tokens);
            }
            learn(separators);
            int start = 0;
            for (int i = 0; i <= text.numBytes(); i++) {
                if (i == text.numBytes() || isSeparator[Texts.byteAt(text, i) & 0xFF]) {
                    if (i > start) {
                        tokens.add(Values.row(Texts.slice(text, start, i)));
                    }
                    start = i + 1;
                }
            }
            return Values.array(tokens);
        }

        private void learn(UTF8String separators) {
            if (!separators.equals(known)) {
                known = separators.copy();
                Arrays.fill(isSeparator, false);
                for (byte separator : separators.getBytes()) {
                    isSeparator[separator] = true;
                }
            }
        }
    }
}
