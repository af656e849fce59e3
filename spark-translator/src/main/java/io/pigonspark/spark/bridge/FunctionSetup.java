package io.pigonspark.spark.bridge;

import java.io.Serializable;
import org.apache.pig.EvalFunc;
import org.apache.pig.FuncSpec;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.jspecify.annotations.Nullable;

/**
 * One call of a function in a script.
 *
 * @param name as the script or its DEFINE writes it
 */
record FunctionSetup(
        String name,
        UserClass user,
        String signature,
        @Nullable Schema input) implements Serializable {
    void introduce(EvalFunc<?> function) {
        function.setUDFContextSignature(signature);
        function.setInputSchema(input);
    }

    /** A stage of an Algebraic function. Pig gives it the function's own arguments, whatever its text has. */
    FunctionSetup stage(String spec) {
        return new FunctionSetup(
                name, new UserClass(new FuncSpec(spec).getClassName(), user.arguments()), signature, input);
    }
}
