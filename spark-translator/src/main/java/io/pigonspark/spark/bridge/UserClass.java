package io.pigonspark.spark.bridge;

import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.spark.findings.Diagnosis;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.pig.FuncSpec;
import org.apache.pig.impl.PigContext;

/** A class of the user's, with the arguments of its constructor. */
record UserClass(String name, List<String> arguments) implements Serializable {
    static UserClass of(FunctionSpec spec) {
        return new UserClass(spec.name(), spec.arguments());
    }

    static UserClass of(FuncSpec spec) {
        return new UserClass(spec.getClassName(), spec.getCtorArgs() == null ? List.of() : List.of(spec.getCtorArgs()));
    }

    /** Only a {@link Guest} can find the class. */
    <T> T create(Class<T> role) throws IOException {
        if (!role.isAssignableFrom(PigContext.resolveClassName(name))) {
            throw new Misfit("it is no " + role.getSimpleName());
        }
        try {
            return role.cast(PigContext.instantiateFuncFromSpec(new FuncSpec(name, arguments.toArray(String[]::new))));
        } catch (RuntimeException e) {
            if (e.getCause() instanceof NoSuchMethodException || e.getCause() instanceof InstantiationException) {
                throw new NoConstructor("it has no constructor of " + Diagnosis.count(arguments.size(), "argument"));
            }
            // Pig's own message has the arguments, which can hold a password.
            throw e.getCause() == null ? e : new IllegalStateException(e.getCause());
        }
    }

    /** The class has no constructor for these arguments. */
    static final class NoConstructor extends Misfit {
        NoConstructor(String message) {
            super(message);
        }
    }
}
