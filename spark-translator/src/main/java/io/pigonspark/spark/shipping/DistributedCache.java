package io.pigonspark.spark.shipping;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.LocalFileSystem;

/** Brings a task its shipped and cached files, as Hadoop's distributed cache does. */
public final class DistributedCache {
    private static final String PROPERTY = "mapreduce.job.cache.";
    private static final Map<Version, Path> COPIES = new HashMap<>();

    /** A script can write a file anew for each round of a loop, or remove that of an earlier job. */
    private record Version(String run, org.apache.hadoop.fs.Path source, boolean isArchive, OptionalLong modified) {}

    private DistributedCache() {}

    /**
     * Offers all the files of a shipment in the working folder, and notes in the job where the cached ones are. The claim
     * is to the code's own files, and to those that the job names.
     */
    public static Claim provide(Shipment shipment, List<WorkingFile> own, Configuration job) throws IOException {
        Map<String, WorkingFile> files = new LinkedHashMap<>();
        for (boolean archives : new boolean[] {false, true}) {
            job.getTrimmedStringCollection(PROPERTY + kind(archives)).stream()
                    .map(address -> new WorkingFile.Cached(address, archives))
                    .forEach(file -> files.put(file.name(), file));
        }
        own.forEach(file -> files.put(file.name(), file));
        Set<String> claimed = Set.copyOf(files.keySet());
        shipment.files().forEach(file -> files.putIfAbsent(file.name(), file));
        // Interpreters look for modules in the working folder. On the driver they have found them already.
        if (!Shipment.isDriver()) {
            shipment.resources()
                    .forEach((name, parcel) -> files.putIfAbsent(name, new WorkingFile.Shipped(name, parcel)));
        }
        Map<String, Path> targets = new HashMap<>();
        for (WorkingFile file : files.values()) {
            targets.put(
                    file.name(),
                    file instanceof WorkingFile.Cached cached
                            ? copy(shipment, cached, job)
                            : ((WorkingFile.Shipped) file).parcel().here());
        }
        for (boolean archives : new boolean[] {false, true}) {
            List<WorkingFile.Cached> cached = files.values().stream()
                    .filter(WorkingFile.Cached.class::isInstance)
                    .map(WorkingFile.Cached.class::cast)
                    .filter(file -> file.isArchive() == archives)
                    .toList();
            if (!cached.isEmpty()) {
                job.setStrings(
                        PROPERTY + kind(archives),
                        cached.stream().map(WorkingFile.Cached::address).toArray(String[]::new));
                job.setStrings(
                        PROPERTY + "local." + kind(archives),
                        cached.stream()
                                .map(file -> String.valueOf(targets.get(file.name())))
                                .toArray(String[]::new));
            }
        }
        Links.offer(shipment.run(), targets);
        targets.keySet().removeIf(name -> !claimed.contains(name) || Links.isUsersOwn(name));
        return new Claim(shipment.run(), targets);
    }

    private static String kind(boolean archives) {
        return archives ? "archives" : "files";
    }

    /** Where the file is missing, so is the copy. */
    private static synchronized Path copy(Shipment shipment, WorkingFile.Cached file, Configuration hadoop)
            throws IOException {
        String run = shipment.run();
        FileSystem files = file.path().getFileSystem(hadoop);
        boolean isLocal = files instanceof LocalFileSystem;
        org.apache.hadoop.fs.Path source =
                isLocal ? new org.apache.hadoop.fs.Path(shipment.driverFolder(), file.path()) : file.path();
        Version version = new Version(run, source, file.isArchive(), modified(files, source));
        Path copy = COPIES.get(version);
        if (copy == null) {
            if (version.modified.isEmpty()) {
                copy = Scratch.newFolder(run).resolve(source.getName());
            } else {
                copy = isLocal ? Path.of(source.toUri().getPath()) : Scratch.fetch(run, source, hadoop);
                copy = file.isArchive() ? unpacked(run, copy) : copy;
            }
            COPIES.put(version, copy);
        }
        return copy;
    }

    private static OptionalLong modified(FileSystem files, org.apache.hadoop.fs.Path source) throws IOException {
        try {
            return OptionalLong.of(files.getFileStatus(source).getModificationTime());
        } catch (FileNotFoundException e) {
            return OptionalLong.empty();
        }
    }

    /** Hadoop leaves a file as it is if its name tells no format. */
    private static Path unpacked(String run, Path archive) throws IOException {
        boolean isZip = archive.toString().matches("(?i).*\\.(zip|jar)");
        if (!isZip && !archive.toString().matches("(?i).*\\.(tgz|tar\\.gz|tar)")) {
            return archive;
        }
        Path folder = Scratch.newFolder(run);
        if (isZip) {
            FileUtil.unZip(archive.toFile(), folder.toFile());
        } else {
            FileUtil.unTar(archive.toFile(), folder.toFile());
        }
        return folder;
    }

    static synchronized void forget(String run) {
        COPIES.keySet().removeIf(version -> version.run.equals(run));
    }
}
