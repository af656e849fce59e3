package io.pigonspark.spark.bridge;

import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.pig.impl.PigContext;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for the thread's cache in which {@link PigContext#resolveClassName} looks first. Pig would otherwise ask
 * one loader for the whole JVM, in which no two scripts or tasks could have classes of their own.
 */
final class ClassTable extends AbstractMap<String, Class<?>> {
    private static final ThreadLocal<Map<String, Class<?>>> PIGS_CACHE = pigsCache();

    private final ClassLoader loader;
    private final List<String> imports;
    private final Map<String, Class<?>> found = new ConcurrentHashMap<>();

    ClassTable(ClassLoader loader, List<String> imports) {
        this.loader = loader;
        this.imports = imports;
    }

    ClassLoader loader() {
        return loader;
    }

    void install() {
        PIGS_CACHE.set(this);
        PigContext.setPackageImportList(new ArrayList<>(imports));
    }

    static void uninstall() {
        PIGS_CACHE.remove();
    }

    @Override
    public @Nullable Class<?> get(Object name) {
        Class<?> known = found.get(name);
        for (Iterator<String> prefixes = imports.iterator(); known == null && prefixes.hasNext(); ) {
            known = load(prefixes.next() + name);
            if (known != null) {
                found.put((String) name, known);
            }
        }
        return known;
    }

    private @Nullable Class<?> load(String name) {
        try {
            return Class.forName(name, true, loader);
        } catch (ClassNotFoundException e) {
            return null;
        }
    }

    @Override
    public Set<Entry<String, Class<?>>> entrySet() {
        return found.entrySet();
    }

    @SuppressWarnings("unchecked") // The field's own type.
    private static ThreadLocal<Map<String, Class<?>>> pigsCache() {
        try {
            return (ThreadLocal<Map<String, Class<?>>>)
                    FieldUtils.readDeclaredStaticField(PigContext.class, "classCache", true);
        } catch (IllegalAccessException e) {
            throw new LinkageError("this is not Apache Pig 0.18", e);
        }
    }
}
