package io.pigonspark.spark.bridge;

import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.pig.EvalFunc;
import org.apache.pig.data.DataType;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.PigContext;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.jspecify.annotations.Nullable;

/** INVOKE: a public Java method as a function. */
public final class JavaMethod extends EvalFunc<Object> {
    private final String className;
    private final String name;
    private @Nullable Method method;

    /** With an empty class name, the method is one of the first argument. */
    public JavaMethod(String className, String name) {
        this.className = className;
        this.name = name;
    }

    @Override
    public Schema outputSchema(Schema input) {
        return new Schema(new Schema.FieldSchema(
                null, DataType.findType(ClassUtils.primitiveToWrapper(method().getReturnType()))));
    }

    @Override
    public @Nullable Object exec(Tuple input) throws IOException {
        List<Object> values = input.getAll();
        try {
            return method().invoke(
                            className.isEmpty() ? values.get(0) : null,
                            values.subList(className.isEmpty() ? 1 : 0, values.size())
                                    .toArray());
        } catch (ReflectiveOperationException e) {
            throw new IOException(e);
        }
    }

    private Method method() {
        if (method == null) {
            if (getInputSchema() == null) {
                throw new Misfit("its arguments need known types");
            }
            List<Class<?>> types = getInputSchema().getFields().stream()
                    .<Class<?>>map(field -> ClassUtils.primitiveToWrapper(DataType.findTypeClass(field.type)))
                    .toList();
            Class<?> owner = className.isEmpty() ? types.get(0) : owner();
            List<Class<?>> parameters = types.subList(className.isEmpty() ? 1 : 0, types.size());
            method = MethodUtils.getMatchingAccessibleMethod(owner, name, parameters.toArray(Class<?>[]::new));
            if (method == null || (!className.isEmpty() && !Modifier.isStatic(method.getModifiers()))) {
                throw new Misfit(owner.getName() + " has no such method of ("
                        + parameters.stream().map(Class::getSimpleName).collect(Collectors.joining(", ")) + ")");
            }
        }
        return method;
    }

    private Class<?> owner() {
        try {
            return PigContext.resolveClassName(className);
        } catch (IOException e) {
            throw new Misfit("there is no class " + className);
        }
    }
}
