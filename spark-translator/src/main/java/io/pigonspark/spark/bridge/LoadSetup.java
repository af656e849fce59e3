package io.pigonspark.spark.bridge;

import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.pig.LoadFunc;
import org.apache.pig.backend.hadoop.datastorage.ConfigurationUtil;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.apache.pig.impl.util.ObjectSerializer;
import org.apache.pig.impl.util.Utils;
import org.jspecify.annotations.Nullable;

/**
 * One LOAD's use of a LoadFunc.
 *
 * @param location as the loader has made it absolute
 * @param declared the AS clause
 */
record LoadSetup(
        UserClass user,
        String location,
        String signature,
        @Nullable Schema declared) implements Serializable {
    LoadFunc create() throws IOException {
        LoadFunc loader = user.create(LoadFunc.class);
        loader.setUDFContextSignature(signature);
        return loader;
    }

    /** Only the job of a LoadMetadata method holds the AS clause, for {@link Utils#getScriptSchema}. */
    Job metadataJob(Frontend frontend) throws IOException {
        Job job = frontend.newJob();
        if (declared != null) {
            job.getConfiguration().set(Utils.getScriptSchemaKey(signature), ObjectSerializer.serialize(declared));
        }
        return job;
    }

    /** Has the loader add its location to a configuration. */
    void configure(LoadFunc loader, Configuration configuration) throws IOException {
        Job job = Job.getInstance(configuration);
        loader.setLocation(location, job);
        ConfigurationUtil.mergeConf(configuration, job.getConfiguration());
    }
}
