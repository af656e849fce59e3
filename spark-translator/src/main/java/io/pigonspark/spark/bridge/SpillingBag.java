package io.pigonspark.spark.bridge;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.pig.data.FileList;
import org.apache.pig.data.InternalCachedBag;

/** The bag that Pig gives a function in a reducer, but with a file that only its owner can read. */
final class SpillingBag extends InternalCachedBag {
    /** Up to here a bag is not even weighed. */
    static final int FEW = 10_000;

    /** Pig's share of the heap for bags, which all tasks of a JVM have between them. */
    private static final float HEAP_SHARE = 0.2f;

    SpillingBag() {
        super(Runtime.getRuntime().availableProcessors(), HEAP_SHARE);
    }

    @Override
    protected DataOutputStream getSpillFile() throws IOException {
        Path file = Files.createTempFile("pigbag", ".tmp");
        file.toFile().deleteOnExit();
        mSpillFiles = mSpillFiles == null ? new FileList() : mSpillFiles;
        mSpillFiles.add(file.toFile());
        return new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)));
    }
}
