package io.pigonspark.spark.kernel;

import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.findings.Finding;
import io.pigonspark.spark.value.Conversions;
import io.pigonspark.spark.value.DataError;
import io.pigonspark.spark.value.LoadedNumbers;
import io.pigonspark.spark.value.Texts;
import io.pigonspark.spark.value.ValueFunction;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** A cast of text, which counts the values that it turns into null. */
public abstract class TextCast extends Kernel {
    private final Finding.Topic failures;

    TextCast(Finding.Topic failures) {
        this.failures = failures;
    }

    /** The commonest casts of loaded text each have a class, so that the JIT inlines them. */
    public static Kernel of(Type from, Type to, Finding.Topic failures) {
        if (from.equals(Untyped.TEXT) && to == ScalarType.CHARARRAY) {
            return new Decode();
        }
        if (from.equals(Untyped.TEXT) && (to == ScalarType.INT || to == ScalarType.LONG || to == ScalarType.DOUBLE)) {
            return to == ScalarType.INT
                    ? new ToInt(failures)
                    : to == ScalarType.LONG ? new ToLong(failures) : new ToDouble(failures);
        }
        return new Cast(from, to, failures);
    }

    final <T> @Nullable T counted(UTF8String text, @Nullable T value) {
        if (value == null && text.numBytes() > 0) {
            site().findings().note(failures, text);
        }
        return value;
    }

    public static final class ToInt extends TextCast {
        ToInt(Finding.Topic failures) {
            super(failures);
        }

        public @Nullable Integer invoke(@Nullable UTF8String bytes) {
            return bytes == null ? null : counted(bytes, LoadedNumbers.toInt(bytes));
        }
    }

    public static final class ToLong extends TextCast {
        ToLong(Finding.Topic failures) {
            super(failures);
        }

        public @Nullable Long invoke(@Nullable UTF8String bytes) {
            return bytes == null ? null : counted(bytes, LoadedNumbers.toLong(bytes));
        }
    }

    public static final class ToDouble extends TextCast {
        ToDouble(Finding.Topic failures) {
            super(failures);
        }

        public @Nullable Double invoke(@Nullable UTF8String bytes) {
            return bytes == null ? null : counted(bytes, LoadedNumbers.toDouble(bytes));
        }
    }

    public static final class Decode extends Kernel {
        public @Nullable UTF8String invoke(@Nullable UTF8String bytes) {
            return bytes == null ? null : Texts.decode(bytes);
        }
    }

    public static final class Cast extends TextCast {
        private final Type from;
        private final Type to;
        private transient @Nullable ValueFunction convert;

        Cast(Type from, Type to, Finding.Topic failures) {
            super(failures);
            this.from = from;
            this.to = to;
        }

        public @Nullable Object invoke(@Nullable UTF8String text) {
            if (convert == null) {
                convert = new Conversions(zone()).between(from, to);
            }
            try {
                return text == null ? null : counted(text, convert.apply(text));
            } catch (DataError e) {
                throw located(e);
            }
        }
    }
}
