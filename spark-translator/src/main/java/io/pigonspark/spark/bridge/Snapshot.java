package io.pigonspark.spark.bridge;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.spark.session.Causes;
import io.pigonspark.spark.shipping.Shipment;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.pig.impl.util.ObjectSerializer;
import org.apache.pig.impl.util.UDFContext;

/**
 * What a task needs of the front end.
 *
 * @param properties what the classes have put into {@link UDFContext}, in Pig's serialised form
 */
record Snapshot(
        Shipment shipment,
        List<String> imports,
        String properties,
        String clientProperties,
        String credentials,
        List<UserClass> jythonFunctions)
        implements Serializable {
    static Snapshot of(
            Shipment shipment,
            List<String> imports,
            UDFContext context,
            Credentials credentials,
            List<UserClass> jythonFunctions) {
        try {
            return new Snapshot(
                    shipment,
                    imports,
                    ObjectSerializer.serialize(context.getUdfConfs()),
                    ObjectSerializer.serialize(context.getClientSystemProps()),
                    Base64.getEncoder().encodeToString(WritableUtils.toByteArray(credentials)),
                    jythonFunctions);
        } catch (IOException e) {
            throw new ScriptError(
                    ErrorCode.ARGUMENT,
                    null,
                    "a class has put a value into UDFContext that cannot be sent to tasks: " + Causes.describe(e));
        }
    }

    /** Pig's own constructor is private, and its clones share their properties until they read others. */
    static UDFContext emptyContext() {
        try {
            return read(ObjectSerializer.serialize(new HashMap<>()), ObjectSerializer.serialize(new Properties()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    UDFContext restore(ClassTable classes) {
        ClassLoader before = Guest.swapLoader(classes.loader());
        try {
            return read(properties, clientProperties);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            Guest.swapLoader(before);
        }
    }

    /** Classes look for their tokens in the job, and Hadoop's clients in the user. */
    void giveCredentials(JobConf job) throws IOException {
        Credentials given = new Credentials();
        given.readFields(
                new DataInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(credentials))));
        job.getCredentials().addAll(given);
        if (given.numberOfTokens() + given.numberOfSecretKeys() > 0) {
            UserGroupInformation.getCurrentUser().addCredentials(given);
        }
    }

    /** Pig's input and output formats read the context from the job's configuration when they find it empty. */
    void writeTo(Configuration job) {
        job.set("pig.udf.context", properties);
        job.set("pig.client.sys.props", clientProperties);
    }

    private static UDFContext read(String properties, String clientProperties) throws IOException {
        UDFContext context = UDFContext.getUDFContext().clone();
        context.addJobConf(null);
        context.deserializeForSpark(properties, clientProperties);
        return context;
    }
}
