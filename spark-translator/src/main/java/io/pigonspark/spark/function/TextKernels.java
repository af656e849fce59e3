package io.pigonspark.spark.function;

import io.pigonspark.spark.kernel.Kernel;
import io.pigonspark.spark.value.Texts;
import io.pigonspark.spark.value.Values;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringTokenizer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** The code behind the functions of plain text. Like Pig, it counts in UTF-16 units, which for ASCII are the bytes. */
public final class TextKernels {
    private TextKernels() {}

    public static final class Length extends Kernel {
        public @Nullable Long invoke(@Nullable UTF8String text) {
            return text == null
                    ? null
                    : (long)
                            (Texts.isAscii(text)
                                    ? text.numBytes()
                                    : text.toString().length());
        }
    }

    public static final class Substring extends Kernel {
        public @Nullable UTF8String invoke(@Nullable UTF8String text, int start, int end) {
            if (text == null) {
                return null;
            }
            String decoded = Texts.isAscii(text) ? null : text.toString();
            int last = Math.min(end, decoded == null ? text.numBytes() : decoded.length());
            if (start < 0 || start > last) {
                return null;
            }
            return decoded == null
                    ? Texts.slice(text, start, last)
                    : UTF8String.fromString(decoded.substring(start, last));
        }
    }

    public static final class IndexOf extends Kernel {
        public @Nullable Integer invoke(@Nullable UTF8String text, @Nullable UTF8String part, int from) {
            return text == null || part == null ? null : text.toString().indexOf(part.toString(), from);
        }
    }

    public static final class Trim extends Kernel {
        private final boolean left;
        private final boolean right;

        Trim(boolean left, boolean right) {
            this.left = left;
            this.right = right;
        }

        public @Nullable UTF8String invoke(@Nullable UTF8String text) {
            if (text == null) {
                return null;
            }
            int start = 0;
            int end = text.numBytes();
            while (left && start < end && isBlank(Texts.byteAt(text, start))) {
                start++;
            }
            while (right && start < end && isBlank(Texts.byteAt(text, end - 1))) {
                end--;
            }
            return Texts.slice(text, start, end);
        }

        /** TRIM takes control characters too, but LTRIM and RTRIM only spaces. */
        private boolean isBlank(byte character) {
            return (left && right) ? (character >= 0 && character <= ' ') : character == ' ';
        }
    }

    /** A function of two texts, null if either is. */
    public static final class OfTwo extends Kernel {
        private final Body body;

        interface Body extends Serializable {
            Object apply(UTF8String first, UTF8String second);
        }

        OfTwo(Body body) {
            this.body = body;
        }

        public @Nullable Object invoke(@Nullable UTF8String first, @Nullable UTF8String second) {
            return first == null || second == null ? null : body.apply(first, second);
        }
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
                return UTF8String.fromString(
                        upper
                                ? text.toString().toUpperCase(Locale.ROOT)
                                : text.toString().toLowerCase(Locale.ROOT));
            }
            char first = upper ? 'a' : 'A';
            byte[] changed = text.copy().getBytes();
            for (int i = 0; i < changed.length; i++) {
                // No branch, so that the compiler can take many bytes at once.
                changed[i] = (byte) (changed[i]
                        ^ (((first - 1 - changed[i]) & (changed[i] - first - 26)) >> Byte.SIZE & ('a' - 'A')));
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
            if (!separators.equals(known) && !Texts.isAscii(separators)) {
                for (StringTokenizer words = new StringTokenizer(text.toString(), separators.toString());
                        words.hasMoreTokens(); ) {
                    tokens.add(Values.row(UTF8String.fromString(words.nextToken())));
                }
                return Values.array(tokens);
            }
            learn(separators);
            byte[] bytes = text.getBytes();
            for (int start = 0; start < bytes.length; start++) {
                int end = start;
                while (end < bytes.length && !isSeparator[bytes[end] & 0xFF]) {
                    end++;
                }
                if (end > start) {
                    tokens.add(Values.row(UTF8String.fromBytes(bytes, start, end - start)));
                }
                start = end;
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
