package io.pigonspark.servers;

import java.io.File;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.LocalHBaseCluster;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.zookeeper.MiniZooKeeperCluster;

/**
 * A standalone HBase on the loopback address, with its files in the working folder. It makes the tables that its
 * arguments name, prints ZooKeeper's port, and serves until its standard input ends.
 */
public final class HBaseServer {
    private static final byte[][] SECOND_REGION = {{'k', '3'}};

    private HBaseServer() {}

    public static void main(String[] tables) {
        try {
            System.out.println(start(tables));
            System.in.readAllBytes();
        } catch (Exception | LinkageError e) {
            System.err.println(ExceptionUtils.getStackTrace(e));
        } finally {
            // HBase's threads would keep the JVM alive.
            Runtime.getRuntime().halt(0);
        }
    }

    private static int start(String[] tables) throws Exception {
        Configuration conf = HBaseConfiguration.create();
        conf.set("hbase.tmp.dir", new File("").getAbsolutePath());
        conf.set("hbase.wal.provider", "filesystem");
        conf.setBoolean("hbase.unsafe.stream.capability.enforce", false);
        conf.setInt("hbase.master.wait.on.regionservers.mintostart", 1);
        for (String role : new String[] {"master", "regionserver"}) {
            conf.set("hbase." + role + ".ipc.address", "127.0.0.1");
            conf.setInt("hbase." + role + ".port", 0);
            conf.setInt("hbase." + role + ".info.port", -1);
        }
        conf.set("hbase.master.hostname", "localhost");
        conf.set("hbase.unsafe.regionserver.hostname", "localhost");
        int port = new MiniZooKeeperCluster(conf).startup(new File("zookeeper").getAbsoluteFile());
        conf.setInt("hbase.zookeeper.property.clientPort", port);
        new LocalHBaseCluster(conf).startup();
        try (Connection connection = ConnectionFactory.createConnection(conf);
                Admin admin = connection.getAdmin()) {
            for (String table : tables) {
                admin.createTable(
                        TableDescriptorBuilder.newBuilder(TableName.valueOf(table))
                                .setColumnFamily(ColumnFamilyDescriptorBuilder.of("info"))
                                .setColumnFamily(ColumnFamilyDescriptorBuilder.of("tags"))
                                .build(),
                        SECOND_REGION);
            }
        }
        return port;
    }
}
