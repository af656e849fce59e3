package io.pigonspark.spark.rows;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Iterator;
import org.apache.hadoop.io.IOUtils;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.storage.TempLocalBlockId;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Rows in a file of Spark's local folders, compressed and encrypted as Spark is set to.  */
final class SpilledRun {

    private final int width;
    private final Tuple2<TempLocalBlockId, File> place =
            SparkEnv.get().blockManager().diskBlockManager().createTempLocalBlock();
    private int blocks;
    private int unread;
    private @Nullable DataInputStream in;

    SpilledRun(int width, Iterator<UnsafeRow> rows) {
        this.width = width;
        TaskContext task = TaskContext.get();
        if (task != null) {
            task.addTaskCompletionListener(ended -> {
                remove();
            });
        }
        try (DataOutputStream out = new DataOutputStream(
                SparkEnv.get().serializerManager().wrapStream(place._1(), new FileOutputStream(place._2())))) {
            for (Iterator<byte[]> all = RowBlock.blocks(rows); all.hasNext(); blocks++) {
                byte[] block = all.next();
                out.writeInt(block.length);
                out.write(block);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads the rows from the start. After the {@code last} reading the file is removed. */
    Iterator<UnsafeRow> read(boolean last) {
        IOUtils.closeStream(in);
        in = null;
        unread = blocks;
        return RowBlock.rows(
                width,
                new Iterator<byte[]>() {
                    @Override
                    public boolean hasNext() {
                        return unread > 0;
                    }

                    @Override
                    public byte[] next() {
                        try {
                            return nextBlock(last);
                        } catch (IOException e) {
                            throw new UncheckedIOException(e);
                        }
                    }
                },
                ByteBuffer::wrap);
    }

    private byte[] nextBlock(boolean last) throws IOException {
        if (in == null) {
            in = new DataInputStream(
                    SparkEnv.get().serializerManager().wrapStream(place._1(), new FileInputStream(place._2())));
        }
        byte[] block = new byte[in.readInt()];
        in.readFully(block);
        if (--unread == 0) {
            in.close();
            in = null;
            if (last) {
                remove();
            }
        }
        return block;
    }

    void remove() {
        IOUtils.closeStream(in);
        place._2().delete();
    }
}
