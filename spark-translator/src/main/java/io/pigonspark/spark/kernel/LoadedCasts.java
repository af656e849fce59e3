package io.pigonspark.spark.kernel;

import io.pigonspark.spark.value.LoadedNumbers;
import org.jspecify.annotations.Nullable;
import java.util.Optional;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.spark.value.Texts;
import io.pigonspark.planner.types.Type;
import org.apache.spark.unsafe.types.UTF8String;
/** The commonest casts of loaded text, each a class of its own so that the JIT inlines it. */
public final class LoadedCasts {
    private LoadedCasts() {}

    public static Optional<Kernel> to(Type type) {
        return Optional.ofNullable(
                type == ScalarType.INT ? new ToInt() : type == ScalarType.LONG ? new ToLong() : type == ScalarType.DOUBLE ? new ToDouble() : type == ScalarType.CHARARRAY ? new ToChararray() : null);
    }

    public static final class ToInt extends Kernel {
        public @Nullable Integer invoke(@Nullable UTF8String bytes) {
            return bytes == null ? null : LoadedNumbers.toInt(bytes);
        }
    }

    public static final class ToLong extends Kernel {
        public @Nullable Long invoke(@Nullable UTF8String bytes) {
            return bytes == null ? null : LoadedNumbers.toLong(bytes);
        }
    }

    public static final class ToDouble extends Kernel {
        public @Nullable Double invoke(@Nullable UTF8String bytes) {
            return bytes == null ? null : LoadedNumbers.toDouble(bytes);
        }
    }

    public static final class ToChararray extends Kernel {
        public @Nullable UTF8String invoke(@Nullable UTF8String bytes) {
            return bytes == null ? null : Texts.decode(bytes);
        }
    }
}
