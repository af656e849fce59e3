package io.pigonspark.servers;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Executors;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.RetryingHMSHandler;
import org.apache.hadoop.hive.metastore.TSetIpAddressProcessor;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.thrift.server.TServer;
import org.apache.thrift.server.TThreadPoolServer;
import org.apache.thrift.transport.TServerSocket;

/** Hive's metastore on Derby, served until the JVM ends. Hive's own launcher would listen on every address. */
final class Metastore {
    private final String uri;
    private final Path warehouse;
    private SparkSession session;

    Metastore(Scripts scripts) throws Exception {
        // A JVM has one Spark, and a script is to start it.
        scripts.input("nothing.txt", "\n");
        scripts.ours("a = LOAD '$DIR/nothing.txt'; DUMP a;").output();
        this.warehouse = scripts.folder().resolve("warehouse");
        HiveConf hive = new HiveConf();
        hive.set("javax.jdo.option.ConnectionURL", "jdbc:derby:memory:metastore;create=true");
        hive.set("hive.metastore.warehouse.dir", warehouse.toString());
        hive.set("hive.metastore.schema.verification", "false");
        hive.set("datanucleus.schema.autoCreateAll", "true");
        TServerSocket socket = new TServerSocket(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        this.uri = "thrift://127.0.0.1:" + socket.getServerSocket().getLocalPort();
        TServer server = new TThreadPoolServer(new TThreadPoolServer.Args(socket)
                .executorService(Executors.newCachedThreadPool(Metastore::daemon))
                .processor(new TSetIpAddressProcessor<>(
                        RetryingHMSHandler.getProxy(hive, new HiveMetaStore.HMSHandler("tests", hive, false), false))));
        daemon(server::serve).start();
    }

    private static Thread daemon(Runnable task) {
        Thread thread = new Thread(task, "metastore");
        thread.setDaemon(true);
        return thread;
    }

    String uri() {
        return uri;
    }

    /** The line with which a script chooses this metastore. */
    String setting() {
        return "SET hive.metastore.uris '" + uri + "';\n";
    }

    /**
     * Runs Spark SQL on this metastore, and gives the sorted rows of the last statement. Scripts never see its session,
     * so they must find the metastore as a user's do.
     */
    List<String> sql(String statements) {
        List<Row> rows = List.of();
        for (String statement : statements.strip().split(";\n", -1)) {
            rows = session().sql(statement).collectAsList();
        }
        return rows.stream().map(row -> row.mkString("|")).sorted().toList();
    }

    private SparkSession session() {
        if (session == null) {
            SparkSession scripts = SparkSession.getDefaultSession().get();
            SparkSession.clearDefaultSession();
            session = SparkSession.builder()
                    .enableHiveSupport()
                    .config("hive.metastore.uris", uri)
                    .config("spark.sql.warehouse.dir", warehouse.toString())
                    .getOrCreate();
            SparkSession.clearActiveSession();
            SparkSession.setDefaultSession(scripts);
        }
        return session;
    }
}
