package io.pigonspark.spark.bridge;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.pig.EvalFunc;
import org.apache.pig.impl.PigContext;

/**
 * The Jython functions of one task. Pig's adapter runs the whole script again for each function that is made, and makes
 * them all before the first row. We make ours as they are needed, which would reset the script's globals between rows.
 */
final class JythonFunctions {
    private static final String ADAPTER = "org.apache.pig.scripting.jython.";

    private final Map<UserClass, EvalFunc<?>> made = new HashMap<>();

    static boolean isOne(UserClass function) {
        return function.name().equals(ADAPTER + "JythonFunction");
    }

    /** Makes all the functions of the run at the first call, and runs each script once. */
    EvalFunc<?> get(UserClass function, List<UserClass> all) throws IOException, IllegalAccessException {
        if (!made.containsKey(function)) {
            @SuppressWarnings("unchecked") // The scripts that the adapter does not run again.
            List<String> loaded = (List<String>) FieldUtils.readDeclaredStaticField(
                    PigContext.resolveClassName(ADAPTER + "JythonScriptEngine$Interpreter"), "filesLoaded", true);
            try {
                for (UserClass one : all.stream()
                        .sorted(Comparator.comparing(JythonFunctions::script))
                        .toList()) {
                    made.put(one, one.create(EvalFunc.class));
                    loaded.add(script(one));
                }
            } finally {
                loaded.clear();
            }
        }
        return requireNonNull(made.get(function));
    }

    private static String script(UserClass function) {
        return function.arguments().get(0);
    }
}
