package io.pigonspark.submit;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;

/** For the launcher: copies a jar of Janino's without its dummy signature, which keeps the JVM from archiving its classes. */
public final class UnsignedCopy {
    private UnsignedCopy() {}

    public static void main(String[] args) throws IOException {
        Path original = Path.of(args[0]);
        Path copy = Path.of(args[1]);
        Path draft = Path.of(args[1] + "." + ProcessHandle.current().pid());
        Files.write(draft, Files.readAllBytes(original));
        try (FileSystem jar = FileSystems.newFileSystem(draft)) {
            Files.deleteIfExists(jar.getPath("META-INF/DUMMY.SF"));
            Files.deleteIfExists(jar.getPath("META-INF/DUMMY.DSA"));
        }
        // An archive that another run is making holds only while the jar's time stays the same.
        Files.setLastModifiedTime(draft, Files.getLastModifiedTime(original));
        Files.move(draft, copy, ATOMIC_MOVE);
    }
}
