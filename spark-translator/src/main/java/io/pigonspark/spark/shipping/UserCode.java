package io.pigonspark.spark.shipping;

import static java.util.Objects.requireNonNull;

import io.pigonspark.spark.shipping.Shipment.Parcel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.api.java.JavaSparkContext;

/** The jars and files that a script has brought so far. Until there are any, it touches neither the disk nor Spark. */
public final class UserCode implements AutoCloseable {
    private final String run = Long.toHexString(ThreadLocalRandom.current().nextLong());
    private final List<Parcel> jars = new ArrayList<>();
    private final List<Parcel> interpreters = new ArrayList<>();
    private final Map<String, WorkingFile> files = new LinkedHashMap<>();
    private final Map<String, Parcel> resources = new LinkedHashMap<>();

    private final Map<Path, Parcel> parcels = new HashMap<>();
    private final Deque<Parcel> unsent = new ArrayDeque<>();
    private final GuestLoader loader = new GuestLoader();
    private final Map<org.apache.hadoop.fs.Path, Configuration> temporary = new HashMap<>();
    private boolean used;
    private boolean lent;

    /** The driver's class loader. */
    public ClassLoader loader() {
        return loader;
    }

    public synchronized boolean hasJars() {
        return !jars.isEmpty();
    }

    public synchronized boolean hasJar(String path) {
        return Stream.concat(jars.stream(), interpreters.stream())
                .anyMatch(jar -> jar.onDriver().equals(path));
    }

    /** Whether the script's own jars have a class, whatever Spark has. */
    public boolean hasClass(String name) {
        return loader.findResource(name.replace('.', '/') + ".class") != null;
    }

    /** The top-level classes of the script's own jars. */
    public synchronized List<String> classNames() {
        List<String> names = new ArrayList<>();
        for (Parcel jar : jars) {
            try (ZipFile entries = new ZipFile(jar.onDriver())) {
                entries.stream()
                        .map(ZipEntry::getName)
                        .filter(name -> name.matches("[^$]*\\.class"))
                        .forEach(name -> names.add(name.replace(".class", "").replace('/', '.')));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return names;
    }

    /** Whether tasks may run any of it. */
    public synchronized boolean isUsed() {
        return used;
    }

    /** A copy of a file from any file system, which stays as it is until the script ends. */
    public Path fetch(org.apache.hadoop.fs.Path source, Configuration hadoop) throws IOException {
        return Scratch.fetch(run, source, hadoop);
    }

    /** An empty folder that lasts until the script ends. */
    public Path newFolder() throws IOException {
        return Scratch.newFolder(run);
    }

    /** Has a temporary folder on any file system go when the script ends. */
    public synchronized void removeAtEnd(org.apache.hadoop.fs.Path folder, Configuration hadoop) {
        temporary.put(folder, hadoop);
    }

    public synchronized void addJar(Path jar) {
        jars.add(parcel(jar));
        loader.extend(contents());
    }

    public synchronized void addInterpreter(Path jar) {
        interpreters.add(parcel(jar));
        loader.extend(contents());
    }

    public synchronized void addResource(String name, Path file) {
        resources.put(name, parcel(file));
        loader.extend(contents());
    }

    /** Has a local file, or a folder with all that is in it, appear under its own name in the working folder of tasks. */
    public synchronized List<WorkingFile> ship(Path file) throws IOException {
        Path whole = file.toAbsolutePath().normalize();
        try (Stream<Path> tree = Files.walk(whole, FileVisitOption.FOLLOW_LINKS)) {
            return tree.filter(Files::isRegularFile)
                    .map(member -> add(new WorkingFile.Shipped(
                            requireNonNull(whole.getParent()).relativize(member).toString(), parcel(member))))
                    .toList();
        }
    }

    /** The same for {@code path#name} on one of Hadoop's file systems. */
    public synchronized WorkingFile cache(String address) {
        // Pig tells an archive by the end of the whole address, which is the link's name if there is one.
        return add(new WorkingFile.Cached(address, address.matches(".*\\.(zip|tgz|tar\\.gz|tar)")));
    }

    private WorkingFile add(WorkingFile file) {
        files.put(file.name(), file);
        return file;
    }

    private Parcel parcel(Path file) {
        return parcels.computeIfAbsent(file.toAbsolutePath(), path -> {
            unsent.add(new Parcel(path.toString(), run + "-" + parcels.size() + "-" + path.getFileName()));
            return unsent.getLast();
        });
    }

    public synchronized Shipment shipment() {
        used = true;
        return contents();
    }

    private Shipment contents() {
        return new Shipment(
                run,
                Path.of("").toAbsolutePath().toString(),
                List.copyOf(jars),
                List.copyOf(interpreters),
                List.copyOf(files.values()),
                Map.copyOf(resources));
    }

    /** Makes what has been added since the last call reach every executor. */
    public synchronized void sendTo(JavaSparkContext spark) {
        if (spark.isLocal()) {
            if (used && !lent) {
                // The first task need not load again what planning has loaded.
                GuestLoaders.giveBack(run, loader);
                lent = true;
            }
            return;
        }
        try {
            for (Parcel parcel = unsent.poll(); parcel != null; parcel = unsent.poll()) {
                // Spark knows a file by its name alone, and refuses a second of one name. It asks for each for as long
                // as it runs.
                spark.addFile(Files.copy(
                                Path.of(parcel.onDriver()),
                                Scratch.newFolder(spark.sc().applicationId()).resolve(parcel.name()))
                        .toUri()
                        .toString());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public synchronized void close() throws IOException {
        GuestLoaders.forget(run);
        Links.remove(run);
        DistributedCache.forget(run);
        Scratch.remove(run);
        for (Map.Entry<org.apache.hadoop.fs.Path, Configuration> folder : temporary.entrySet()) {
            folder.getKey().getFileSystem(folder.getValue()).delete(folder.getKey(), true);
        }
    }
}
