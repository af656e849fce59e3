package io.pigonspark.servers;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A PostgreSQL server on the loopback address, which asks for a password. */
final class Postgres {
    static final String USER = "pig";
    static final String PASSWORD = "truffle-9f3a";

    private static final Path DEBIAN = Path.of("/usr/lib/postgresql");
    private static final boolean IS_ROOT = System.getProperty("user.name").equals("root");

    private final Path programs;
    private final Path folder;
    private final int port;

    /** Starts it, with its files in an empty folder. */
    Postgres(Path folder) throws IOException, InterruptedException {
        this.programs = programs();
        this.folder = folder;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            this.port = free.getLocalPort();
        }
        Path password = Files.writeString(folder.resolve("password"), PASSWORD);
        if (IS_ROOT) {
            Run.of(new ProcessBuilder("chown", "-R", "nobody", folder.toString()))
                    .output();
        }
        control("initdb", "-U", USER, "-A", "scram-sha-256", "--pwfile=" + password, "-E", "UTF8", "--no-sync");
        String options = "-p " + port + " -h 127.0.0.1 -k '' -F -c timezone=UTC -c log_statement=all";
        control("pg_ctl", "start", "-w", "-l", "log", "-o", options);
    }

    private static Path programs() throws IOException {
        try (Stream<Path> versions = Files.isDirectory(DEBIAN) ? Files.list(DEBIAN) : Stream.empty()) {
            return Stream.concat(
                            Stream.of(System.getenv("PATH").split(File.pathSeparator))
                                    .map(Path::of),
                            versions.map(version -> version.resolve("bin")))
                    .filter(bin -> Stream.of("initdb", "pg_ctl", "psql")
                            .allMatch(program -> Files.isExecutable(bin.resolve(program))))
                    .findFirst()
                    .orElseThrow(() -> new IOException("PostgreSQL's programs are not on the PATH or under " + DEBIAN));
        }
    }

    /** PostgreSQL refuses to run as root. */
    private void control(String program, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(IS_ROOT ? List.of("runuser", "-u", "nobody", "--") : List.of());
        command.addAll(List.of(programs.resolve(program).toString(), "-D", "data"));
        command.addAll(List.of(arguments));
        Run.of(new ProcessBuilder(command).directory(folder.toFile())).output();
    }

    String url() {
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres";
    }

    /** Gives the sorted rows, with {@code |} between values and {@code NULL} for null. */
    List<String> sql(String statements) throws IOException, InterruptedException {
        String address = "host=127.0.0.1 dbname=postgres port=" + port + " user=" + USER + " password=" + PASSWORD;
        return Run.of(new ProcessBuilder(
                        programs.resolve("psql").toString(), "-XqAt", "-P", "null=NULL", "-c", statements, address))
                .rows();
    }

    /** Every statement that the server has been sent. */
    String log() throws IOException {
        return Files.readString(folder.resolve("log"));
    }

    void stop() throws IOException, InterruptedException {
        control("pg_ctl", "stop", "-w", "-m", "immediate");
    }
}
