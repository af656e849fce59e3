package io.pigonspark.spark.shipping;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Loads the user's classes. Spark brings hundreds of libraries that Pig did not, so a registered jar's own copy of one
 * wins. Only the packages through which the code talks to Pig and Hadoop are ours first.
 */
public final class GuestLoader extends URLClassLoader {
    /** What marks the frames of the user's classes in a stack trace. */
    public static final String NAME = "registered";

    private static final Pattern SHARED =
            Pattern.compile("(java|javax|jdk|sun|io\\.pigonspark|org\\.(w3c|xml|joda\\.time|slf4j|antlr\\.runtime"
                    + "|apache\\.(pig|hadoop(?!\\.hive\\.)|spark|log4j|logging|commons\\.logging)))\\.");

    /** Pig's classes that need jars which only this loader sees, or whose static fields belong to one task. */
    private static final Pattern DEFINED_HERE =
            Pattern.compile("org\\.apache\\.pig\\.(scripting\\.((jython|js|jruby)\\.|groovy\\.\\w*Groovy)"
                    + "|backend\\.hadoop\\.(hbase|accumulo)\\."
                    + "|builtin\\.(Avro|Hive|Trevni)|hive\\.|impl\\.util\\.(avro|hive)\\.)");

    private static final Map<Path, URLClassLoader> INTERPRETERS = new ConcurrentHashMap<>();

    static {
        registerAsParallelCapable();
    }

    private final Set<URLClassLoader> interpreters = new CopyOnWriteArraySet<>();
    private volatile Map<String, Shipment.Parcel> resources = Map.of();

    GuestLoader() {
        super(NAME, new URL[0], GuestLoader.class.getClassLoader());
    }

    /** Adds what a shipment has that earlier ones of its run had not. */
    public void extend(Shipment shipment) {
        shipment.jars().forEach(jar -> addURL(url(jar.here())));
        shipment.interpreters()
                .forEach(jar -> interpreters.add(INTERPRETERS.computeIfAbsent(
                        jar.here(), path -> new URLClassLoader(new URL[] {url(path)}, getParent()))));
        if (shipment.resources().size() >= resources.size()) {
            resources = shipment.resources();
        }
    }

    private static URL url(Path file) {
        try {
            return file.toUri().toURL();
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) {
                return loaded;
            }
            String file = name.replace('.', '/') + ".class";
            if (DEFINED_HERE.matcher(name).lookingAt() && getParent().getResource(file) != null) {
                return defineAgain(name, file);
            }
            if (SHARED.matcher(name).lookingAt()) {
                return super.loadClass(name, resolve);
            }
            if (super.findResource(file) != null) {
                return findClass(name);
            }
            for (URLClassLoader interpreter : interpreters) {
                if (interpreter.findResource(file) != null) {
                    return interpreter.loadClass(name);
                }
            }
            return getParent().loadClass(name);
        }
    }

    private Class<?> defineAgain(String name, String file) throws ClassNotFoundException {
        try (InputStream in = requireNonNull(getParent().getResourceAsStream(file))) {
            byte[] code = in.readAllBytes();
            return defineClass(name, code, 0, code.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    @Override
    public @Nullable URL findResource(String name) {
        // Pig asks for a script by its path, with any leading slash.
        Shipment.Parcel script = resources.get(name.replaceFirst("^/", ""));
        return script != null
                ? url(script.here())
                : Stream.concat(
                                Stream.ofNullable(super.findResource(name)),
                                interpreters.stream()
                                        .flatMap(interpreter -> Stream.ofNullable(interpreter.findResource(name))))
                        .findFirst()
                        .orElse(null);
    }
}
