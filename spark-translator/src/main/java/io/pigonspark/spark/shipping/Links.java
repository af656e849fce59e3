package io.pigonspark.spark.shipping;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.LocalFileSystem;

/** Does what Hadoop's distributed cache does for a task: links to shipped and cached files in the working folder. */
public final class Links {
    private static final String CACHED = "mapreduce.job.cache.";

    /** What we have put into the working folder, with the run that wanted it last. */
    private static final Map<Path, String> MADE = new LinkedHashMap<>();

    private static final Map<List<String>, Path> FETCHED = new HashMap<>();

    private Links() {}

    /** Links the files of a shipment and those that a configuration names, and notes in that where they are. */
    public static synchronized void place(Shipment shipment, Configuration hadoop) throws IOException {
        String run = shipment.run();
        for (Map.Entry<String, Shipment.Parcel> file : shipment.linked().entrySet()) {
            link(run, file.getKey(), file.getValue().here());
        }
        // Interpreters look for modules in the working folder. On the driver they have found them already.
        for (Map.Entry<String, Shipment.Parcel> file : Shipment.isDriver()
                ? Map.<String, Shipment.Parcel>of().entrySet()
                : shipment.resources().entrySet()) {
            link(run, file.getKey(), file.getValue().here());
        }
        for (String kind : List.of("files", "archives")) {
            List<String> addresses = new ArrayList<>(hadoop.getTrimmedStringCollection(CACHED + kind));
            addresses.addAll(kind.equals("files") ? shipment.cached() : List.of());
            List<String> copies = new ArrayList<>();
            for (String address : addresses) {
                copies.add(cache(shipment, address, kind.equals("archives"), hadoop)
                        .toString());
            }
            if (!copies.isEmpty()) {
                hadoop.setStrings(CACHED + kind, addresses.toArray(String[]::new));
                hadoop.setStrings(CACHED + "local." + kind, copies.toArray(String[]::new));
            }
        }
    }

    private static Path cache(Shipment shipment, String address, boolean unpacks, Configuration hadoop)
            throws IOException {
        String run = shipment.run();
        String[] parts = address.split("#", 2);
        org.apache.hadoop.fs.Path source = new org.apache.hadoop.fs.Path(parts[0]);
        FileSystem files = source.getFileSystem(hadoop);
        boolean isLocal = files instanceof LocalFileSystem;
        if (!isLocal && !files.exists(source)) {
            // It may have been for an earlier job of the script, which has removed it since.
            return Path.of(source.getName()).toAbsolutePath();
        }
        // A script can write a file anew for each round of a loop.
        List<String> key = List.of(
                run,
                address,
                String.valueOf(unpacks),
                isLocal ? "" : Long.toString(files.getFileStatus(source).getModificationTime()));
        Path copy = FETCHED.get(key);
        if (copy == null) {
            copy = isLocal
                    ? Path.of(shipment.driverFolder()).resolve(source.toUri().getPath())
                    : Scratch.fetch(run, source, hadoop);
            copy = unpacks ? unpacked(run, copy) : copy;
            FETCHED.put(key, copy);
        }
        if (Files.exists(copy)) {
            link(run, parts.length == 2 ? parts[1] : source.getName(), copy);
        }
        return copy;
    }

    private static Path unpacked(String run, Path archive) throws IOException {
        Path folder = Scratch.newFolder(run);
        if (archive.toString().matches("(?i).*\\.(zip|jar)")) {
            FileUtil.unZip(archive.toFile(), folder.toFile());
        } else {
            FileUtil.unTar(archive.toFile(), folder.toFile());
        }
        return folder;
    }

    /** A file of the user's own that has the name stays, and is what the code then reads, as in Pig's local mode. */
    private static void link(String run, String name, Path target) throws IOException {
        Path link = Path.of(name).toAbsolutePath().normalize();
        if (MADE.containsKey(link)
                && Files.isSymbolicLink(link)
                && !Files.readSymbolicLink(link).equals(target)) {
            Files.delete(link);
        }
        if (!Files.exists(link, LinkOption.NOFOLLOW_LINKS)) {
            makeFolder(run, requireNonNull(link.getParent()));
            Files.createSymbolicLink(link, target);
            note(run, link);
        }
    }

    private static void makeFolder(String run, Path folder) throws IOException {
        if (!Files.exists(folder)) {
            makeFolder(run, requireNonNull(folder.getParent()));
            note(run, Files.createDirectory(folder));
        }
    }

    private static void note(String run, Path made) {
        if (!MADE.containsValue(run)) {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> remove(run)));
        }
        MADE.put(made, run);
    }

    static synchronized void remove(String run) {
        FETCHED.keySet().removeIf(key -> key.get(0).equals(run));
        // A folder that has since been given other files is not empty, and stays.
        MADE.keySet().stream()
                .filter(made -> run.equals(MADE.get(made)))
                .sorted(Comparator.reverseOrder())
                .forEach(made -> made.toFile().delete());
        MADE.values().removeIf(run::equals);
    }
}
