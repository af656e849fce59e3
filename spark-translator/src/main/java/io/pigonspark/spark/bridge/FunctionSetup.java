package io.pigonspark.spark.bridge;

import io.pigonspark.spark.shipping.WorkingFile;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.pig.EvalFunc;
import org.apache.pig.FuncSpec;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.jspecify.annotations.Nullable;

/**
 * One call of a function in a script.
 *
 * @param name as the script or its DEFINE writes it
 * @param inStages whether the stages of an Algebraic function run in its place
 */
record FunctionSetup(
        String name,
        UserClass user,
        String signature,
        @Nullable Schema input,
        boolean inStages,
        List<WorkingFile> files)
        implements Serializable {
    void introduce(EvalFunc<?> function) {
        function.setUDFContextSignature(signature);
        function.setInputSchema(input);
    }

    /** An instance that is ready for a task's rows. */
    EvalFunc<?> start(Guest guest) throws IOException {
        return start(user.create(EvalFunc.class), guest);
    }

    EvalFunc<?> start(EvalFunc<?> function, Guest guest) {
        introduce(function);
        function.setReporter(guest);
        function.setPigLogger(guest);
        return function;
    }

    /** A stage of an Algebraic function. Pig gives it the function's own arguments, whatever its text has. */
    FunctionSetup stage(String spec) {
        return new FunctionSetup(
                name,
                new UserClass(new FuncSpec(spec).getClassName(), user.arguments()),
                signature,
                input,
                false,
                files);
    }

    FunctionSetup staged() {
        return new FunctionSetup(name, user, signature, input, true, files);
    }

    FunctionSetup with(List<WorkingFile> provided) {
        return new FunctionSetup(name, user, signature, input, inStages, provided);
    }
}
