package io.pigonspark.spark.bridge;

import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.pig.LoadFunc;
import org.apache.pig.backend.hadoop.datastorage.ConfigurationUtil;

/**
 * One LOAD's use of a LoadFunc.
 *
 * @param location as the loader has made it absolute
 */
record LoadSetup(UserClass user, String location, String signature) implements Serializable {
    LoadFunc create() throws IOException {
        LoadFunc loader = user.create(LoadFunc.class);
        loader.setUDFContextSignature(signature);
        return loader;
    }

    /** Has the loader add its location to a configuration. */
    void configure(LoadFunc loader, Configuration configuration) throws IOException {
        Job job = Job.getInstance(configuration);
        loader.setLocation(location, job);
        ConfigurationUtil.mergeConf(configuration, job.getConfiguration());
    }
}
