package io.pigonspark.spark.nested;

import static java.util.Objects.requireNonNull;

import io.pigonspark.spark.kernel.Kernel;
import io.pigonspark.spark.value.LargeBag;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.jspecify.annotations.Nullable;

/**
 * The large bags of the group that a task is at. Spark would copy them into the row that it is handed, so the row has
 * a ticket instead, which {@link Claim} turns back into the bag. Generated code passes that on without a copy.
 */
public final class BagsAside {
    /** In a row that has all its bags in itself. */
    static final long NO_TICKET = 0;

    private static final AtomicLong TICKETS = new AtomicLong();
    private static final Map<Long, @Nullable LargeBag[]> HELD = new ConcurrentHashMap<>();

    private long ticket = NO_TICKET;

    BagsAside() {
        TaskContext.get().addTaskCompletionListener(ended -> {
            release();
        });
    }

    /** Holds the bag as one of so many results, until the next release. */
    void put(int result, int results, LargeBag bag) {
        if (ticket == NO_TICKET) {
            ticket = TICKETS.incrementAndGet();
        }
        HELD.computeIfAbsent(ticket, unseen -> new LargeBag[results])[result] = bag;
    }

    @Nullable
    LargeBag get(int result) {
        return requireNonNull(HELD.get(ticket))[result];
    }

    long ticket() {
        return ticket;
    }

    void release() {
        if (ticket != NO_TICKET) {
            for (LargeBag bag : requireNonNull(HELD.remove(ticket))) {
                if (bag != null) {
                    bag.close();
                }
            }
            ticket = NO_TICKET;
        }
    }

    /** One result of a group: the bag that its row has, or else the one that has been set aside. */
    public static final class Claim extends Kernel {
        private final int result;

        public Claim(int result) {
            this.result = result;
        }

        public int result() {
            return result;
        }

        public @Nullable ArrayData invoke(@Nullable ArrayData inRow, long ticket) {
            return inRow != null || ticket == NO_TICKET
                    ? inRow
                    : requireNonNull(HELD.get(ticket), "a group's bag has outlived it")[result];
        }
    }
}
