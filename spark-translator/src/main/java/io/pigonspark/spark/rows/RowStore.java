package io.pigonspark.spark.rows;

import java.util.Arrays;
import java.util.Iterator;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.unsafe.Platform;

/** Copies of rows in pages, each found by an int. Millions of them are a few objects to the garbage collector. */
final class RowStore {
    private static final int PAGE_BITS = Integer.numberOfTrailingZeros(Pages.BYTES / Long.BYTES);
    private static final int PAGE_BYTES = Pages.BYTES;
    /** The most that the addresses reach, less what the ends of pages can waste. */
    static final long MOST_BYTES = 4L << 30;
    /** A row's size, and the size that it has room for. */
    private static final int HEADER = 2 * Integer.BYTES;

    private static final int REPLACED = -1;
    private static final int CACHE_LINE = 64;

    private byte[][] pages = new byte[1][];
    /** The bytes in use of each page before the current one. */
    private int[] ends = new int[1];

    private int page = -1;
    private int used = PAGE_BYTES;
    private long bytes;

    RowStore() {
        TaskContext task = TaskContext.get();
        if (task != null) {
            task.addTaskCompletionListener(ended -> {
                clear();
                Stream.of(pages).filter(Objects::nonNull).forEach(Pages::giveBack);
                Arrays.fill(pages, null);
            });
        }
    }

    /** Gives the address of the copy. Addresses grow, and a row larger than a page has one to itself. */
    int add(UnsafeRow row) {
        int size = HEADER + row.getSizeInBytes();
        if (size > PAGE_BYTES - used) {
            turnPage(size);
        }
        int address = (page << PAGE_BITS) | (used / Long.BYTES);
        Platform.putInt(pages[page], offset(address) + Integer.BYTES, row.getSizeInBytes());
        write(row, address);
        used += size;
        bytes += size;
        return address;
    }

    private void turnPage(int size) {
        if (page >= 0) {
            ends[page] = used;
        }
        if (++page == pages.length) {
            ends = Arrays.copyOf(ends, 2 * page);
            pages = Arrays.copyOf(pages, 2 * page);
        }
        if (pages[page] == null || pages[page].length < size) {
            pages[page] = size > PAGE_BYTES ? new byte[size] : Pages.take();
        }
        used = 0;
    }

    /** Puts a row in the place of another if it fits there, and gives its address. */
    int replace(int address, UnsafeRow row) {
        if (row.getSizeInBytes() > roomAt(address)) {
            Platform.putInt(pages[address >>> PAGE_BITS], offset(address), REPLACED);
            return add(row);
        }
        write(row, address);
        return address;
    }

    private void write(UnsafeRow row, int address) {
        byte[] target = pages[address >>> PAGE_BITS];
        Platform.putInt(target, offset(address), row.getSizeInBytes());
        Pages.copy(row, target, (int) offset(address) - Platform.BYTE_ARRAY_OFFSET + HEADER);
    }

    UnsafeRow point(UnsafeRow row, int address) {
        row.pointTo(pages[address >>> PAGE_BITS], offset(address) + HEADER, sizeAt(address));
        return row;
    }

    /** Reads the start of a row and the cache line after it. */
    int fetch(int address) {
        byte[] bytes = pages[address >>> PAGE_BITS];
        int place = (int) offset(address) - Platform.BYTE_ARRAY_OFFSET;
        return bytes[place] + bytes[Math.min(place + CACHE_LINE - 1, bytes.length - 1)];
    }

    private int sizeAt(int address) {
        return Platform.getInt(pages[address >>> PAGE_BITS], offset(address));
    }

    private int roomAt(int address) {
        return Platform.getInt(pages[address >>> PAGE_BITS], offset(address) + Integer.BYTES);
    }

    /** Points a row at each of the stored ones in turn. The last is never one that has been replaced. */
    Iterator<UnsafeRow> rows(UnsafeRow row) {
        return new Iterator<>() {
            private int address;

            @Override
            public boolean hasNext() {
                return address >>> PAGE_BITS <= page;
            }

            @Override
            public UnsafeRow next() {
                int current;
                do {
                    current = address;
                    int itsPage = current >>> PAGE_BITS;
                    long end = offset(current) - Platform.BYTE_ARRAY_OFFSET + HEADER + roomAt(current);
                    address = end < (itsPage == page ? used : ends[itsPage])
                            ? (itsPage << PAGE_BITS) | (int) (end / Long.BYTES)
                            : (itsPage + 1) << PAGE_BITS;
                } while (sizeAt(current) == REPLACED);
                return point(row, current);
            }
        };
    }

    private static long offset(int address) {
        return Platform.BYTE_ARRAY_OFFSET + (long) Long.BYTES * (address & ((1 << PAGE_BITS) - 1));
    }

    long bytes() {
        return bytes;
    }

    /** Keeps the pages for the next rows, but for those of single large ones. */
    void clear() {
        for (; page >= 0; page--) {
            if (pages[page].length > PAGE_BYTES) {
                pages[page] = null;
            }
        }
        used = PAGE_BYTES;
        bytes = 0;
    }
}
