package io.pigonspark.spark.format.table;

import io.pigonspark.spark.session.Session;
import io.pigonspark.spark.session.SparkInternals;
import io.pigonspark.spark.shipping.Shipment;
import io.pigonspark.spark.shipping.UserCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.apache.spark.SparkFiles;

/** Gives Spark the jars that a script has registered, for one may hold a JDBC driver, a SerDe or a data source. */
final class SourceJars {
    private SourceJars() {}

    /** Spark keeps a jar until it stops and knows it by its name, so it gets a copy that is named by its content. */
    static synchronized void addTo(Session session) throws IOException {
        UserCode code = session.settings().userCode();
        if (!code.hasJars()) {
            return;
        }
        Path folder = Files.createDirectories(Path.of(SparkFiles.getRootDirectory(), "registered"));
        for (Shipment.Parcel parcel : code.shipment().jars()) {
            Path jar = Path.of(parcel.onDriver());
            Path copy =
                    folder.resolve(Long.toHexString(FileUtils.checksumCRC32(jar.toFile())) + "-" + jar.getFileName());
            SparkInternals.addJar(session.spark(), Files.exists(copy) ? copy : Files.copy(jar, copy));
        }
    }
}
