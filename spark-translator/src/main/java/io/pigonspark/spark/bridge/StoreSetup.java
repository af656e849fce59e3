package io.pigonspark.spark.bridge;

import java.io.IOException;
import java.io.Serializable;
import org.apache.pig.StoreFuncInterface;

/**
 * One STORE's use of a StoreFunc.
 *
 * @param location as the storer has made it absolute
 */
record StoreSetup(UserClass user, String location, String signature) implements Serializable {
    StoreFuncInterface create() throws IOException {
        StoreFuncInterface storer = user.create(StoreFuncInterface.class);
        storer.setStoreFuncUDFContextSignature(signature);
        return storer;
    }
}
