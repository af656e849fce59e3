package io.pigonspark.spark.format;

import java.io.IOException;
import org.apache.hadoop.fs.Path;

/** Where an output's files are written, and how they then become the output, so that it is whole or absent. */
public interface Landing {
    /** The folder that the job is to write. */
    Path folder();

    /** Hadoop's committers keep the attempts of an application apart, and so runs that have different numbers here. */
    int attempt();

    /** Just before the job's commit. False if another run has taken the path. */
    boolean mayCommit() throws IOException;

    /** After the commit. False if another run has been quicker. */
    boolean publish() throws IOException;

    /** False if another run has taken the path. */
    boolean isOurs() throws IOException;

    /** False while another run is writing there, for an abort removes all unfinished files. */
    boolean mayAbort() throws IOException;

    /** Removes what the job has written. */
    void discard() throws IOException;
}
