import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FsShell;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.util.ToolRunner;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.MiniYARNCluster;

/**
 * Starts HDFS and YARN in a folder, and writes their configuration there. Each line of its input is then a command of
 * {@code hadoop fs}, with tabs between the words, and is answered with its exit code.
 */
public class MiniCluster {
    public static void main(String[] args) throws Exception {
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
            failure.printStackTrace();
            System.exit(1);
        });
        Path folder = Path.of(args[0]);
        System.setProperty("test.build.data", folder.toString());
        Configuration settings = new YarnConfiguration();
        settings.set("hadoop.tmp.dir", folder.toString());
        for (String service : new String[] {"yarn.resourcemanager", "yarn.nodemanager"}) {
            settings.set(service + ".bind-host", "127.0.0.1");
            settings.set(service + ".hostname", "localhost");
        }
        settings.set("yarn.nodemanager.disk-health-checker.enable", "false");
        settings.set("yarn.scheduler.capacity.root.queues", "default");
        settings.set("yarn.scheduler.capacity.root.default.capacity", "100");
        settings.set("yarn.scheduler.capacity.maximum-am-resource-percent", "1");
        settings.set("yarn.scheduler.minimum-allocation-mb", "256");
        MiniDFSCluster hdfs = new MiniDFSCluster.Builder(settings).build();
        hdfs.waitActive();
        MiniYARNCluster yarn = new MiniYARNCluster("yarn", 1, 1, 1);
        yarn.init(settings);
        yarn.start();
        try (Writer out = Files.newBufferedWriter(folder.resolve("conf/core-site.xml"))) {
            Configuration site = new Configuration(false);
            for (String key : new String[] {
                "fs.defaultFS",
                "dfs.replication",
                "yarn.resourcemanager.address",
                "yarn.resourcemanager.scheduler.address",
                "yarn.resourcemanager.webapp.address"
            }) {
                site.set(key, yarn.getConfig().get(key));
            }
            site.writeXml(out);
        }
        Files.copy(folder.resolve("conf/core-site.xml"), folder.resolve("conf/yarn-site.xml"));
        System.out.println(hdfs.getURI());
        BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String command = commands.readLine(); command != null; command = commands.readLine()) {
            System.out.println(ToolRunner.run(new FsShell(new Configuration(settings)), command.split("\t")));
        }
        System.exit(0);
    }
}
