package io.pigonspark.spark.format.records;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.jspecify.annotations.Nullable;

/**
 * How the files of a STORE are compressed.
 *
 * @param codecName a class or a short name; null for none
 */
public record Compression(@Nullable String codecName) implements Serializable {
    public static final Compression NONE = new Compression(null);

    private static final int BUFFER = 64 << 10;

    /** Whether Hadoop's own setting asks for compressed output, under either of its names. */
    public static boolean isAskedFor(Configuration hadoop) {
        return hadoop.getBoolean(FileOutputFormat.COMPRESS, false)
                || hadoop.getBoolean("mapred.output.compress", false);
    }

    /** What Hadoop's own settings ask for. */
    public static Optional<Compression> configured(Configuration hadoop) {
        String codec =
                hadoop.get("mapred.output.compression.codec", hadoop.get(FileOutputFormat.COMPRESS_CODEC, "default"));
        return isAskedFor(hadoop) ? Optional.of(new Compression(codec)) : Optional.empty();
    }

    /** The compression that Pig knows by a file's suffix, such as {@code gz}. */
    public static Optional<Compression> withSuffix(String suffix) {
        return Optional.ofNullable(
                        Map.of("gz", "gzip", "bz2", "bzip2", "bz", "bzip2").get(suffix))
                .map(Compression::new);
    }

    public void check(Configuration hadoop, Span span) {
        if (codecName != null && codec(hadoop) == null) {
            throw new ScriptError(
                    ErrorCode.OUTPUT,
                    span,
                    "there is no compression codec '" + codecName + "'",
                    "set output.compression.codec to a class such as org.apache.hadoop.io.compress.GzipCodec");
        }
    }

    public Creator creator(Configuration hadoop) {
        return new Creator(codec(hadoop), hadoop);
    }

    private @Nullable CompressionCodec codec(Configuration hadoop) {
        return codecName == null ? null : new CompressionCodecFactory(hadoop).getCodecByName(codecName);
    }

    /** Creates the files of one task. */
    public record Creator(@Nullable CompressionCodec codec, Configuration hadoop) {
        public String suffix() {
            return codec == null ? "" : codec.getDefaultExtension();
        }

        /** The file's name takes the suffix. */
        public OutputStream create(Path name) throws IOException {
            OutputStream raw = name.getFileSystem(hadoop).create(name.suffix(suffix()), false, BUFFER);
            return codec == null ? raw : codec.createOutputStream(raw);
        }
    }
}
