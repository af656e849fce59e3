package io.pigonspark.spark.bridge;

import io.pigonspark.spark.findings.Diagnosis;
import io.pigonspark.spark.shipping.GuestLoader;
import io.pigonspark.spark.value.DataError;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.Tuple;
import org.jspecify.annotations.Nullable;

/** What went wrong in the user's code and where, in one line. */
record Failure(String message, @Nullable String hint) {
    private static final Pattern SCRIPT = Pattern.compile("[^!]*\\.(py|rb|js|groovy)");
    private static final int LONGEST_PREVIEW = 200;

    static Failure of(String className, Throwable failure, ClassLoader loader) {
        List<Throwable> chain = ExceptionUtils.getThrowableList(failure);
        Throwable root = chain.stream()
                .filter(NoClassDefFoundError.class::isInstance)
                .filter(missing -> missing.getCause() instanceof ClassNotFoundException)
                .findFirst()
                .orElse(chain.get(chain.size() - 1));
        String text =
                Objects.toString(root.getMessage(), "").lines().findFirst().orElse("");
        // The second is how Pig's invokers, which have a constructor without arguments too, spell it.
        if (root instanceof UserClass.NoConstructor || text.contains("unitialized invoker")) {
            return new Failure(
                    root instanceof Misfit ? text : "it was made without arguments",
                    "a constructor's arguments go in a DEFINE, as in DEFINE f " + className + "('text');");
        }
        if (root instanceof Misfit || root instanceof DataError) {
            return new Failure(text, root instanceof DataError data ? data.hint() : null);
        }
        String what = root.getClass().getSimpleName() + (text.isEmpty() ? "" : ": " + Diagnosis.visible(text));
        return new Failure(
                what + place(className, chain).map(frame -> ", in " + frame).orElse(""),
                root instanceof LinkageError ? linkage(root, text, jarOf(className, loader)) : null);
    }

    /** The innermost line of a script, or else of the class's own package, or else of any registered class. */
    private static Optional<String> place(String className, List<Throwable> chain) {
        List<StackTraceElement> frames = new ArrayList<>();
        chain.forEach(outer -> frames.addAll(0, List.of(outer.getStackTrace())));
        String family = className.replaceFirst("[^.]*$", "");
        Predicate<StackTraceElement> isRegistered = frame -> GuestLoader.NAME.equals(frame.getClassLoaderName())
                && !frame.getClassName().startsWith("org.apache.pig.scripting.");
        return Stream.<Predicate<StackTraceElement>>of(
                        frame -> SCRIPT.matcher(Objects.toString(frame.getFileName(), ""))
                                .matches(),
                        isRegistered.and(frame -> frame.getClassName().startsWith(family)),
                        isRegistered)
                .flatMap(wanted -> frames.stream().filter(wanted))
                .findFirst()
                .map(Failure::describe);
    }

    private static String describe(StackTraceElement frame) {
        String file = Objects.toString(frame.getFileName(), "");
        String method = SCRIPT.matcher(file).matches()
                ? frame.getMethodName().replaceFirst("\\$\\d+$", "")
                : frame.getClassName().replaceFirst(".*\\.", "") + "." + frame.getMethodName();
        return method + (frame.getLineNumber() > 0 ? " (" + file + ":" + frame.getLineNumber() + ")" : "");
    }

    private static @Nullable String linkage(Throwable error, String text, String jar) {
        if (error instanceof UnsupportedClassVersionError) {
            return jar + " was built for a newer Java than " + Runtime.version().feature();
        }
        if (error instanceof NoClassDefFoundError) {
            return jar + " needs the class " + text.replace('/', '.') + "; REGISTER the jar that has it";
        }
        if (!(error instanceof IncompatibleClassChangeError)) {
            return null;
        }
        return jar
                + (text.matches("(?i).*org.apache.hadoop.mapred.*(class|interface) was expected.*")
                        ? " was built for Hadoop 1, whose classes have since become interfaces; build it again for Hadoop 2 or 3"
                        : " was built for another version of that library; REGISTER that version, or build the jar again");
    }

    private static String jarOf(String className, ClassLoader loader) {
        Matcher jar = Pattern.compile("([^/]+)!/")
                .matcher(String.valueOf(loader.getResource(className.replace('.', '/') + ".class")));
        return jar.find() ? jar.group(1) : className;
    }

    /** The start of a value as Pig prints it. A bag can be too large to print whole. */
    static String preview(@Nullable Object value) {
        StringBuilder text = new StringBuilder();
        print(value, text);
        return Diagnosis.visible(
                text.length() > LONGEST_PREVIEW ? text.substring(0, LONGEST_PREVIEW) + "..." : text.toString());
    }

    private static void print(@Nullable Object value, StringBuilder text) {
        if (!(value instanceof Tuple || value instanceof DataBag)) {
            text.append(value);
            return;
        }
        text.append(value instanceof Tuple ? '(' : '{');
        for (Iterator<?> members = ((Iterable<?>) value).iterator();
                members.hasNext() && text.length() <= LONGEST_PREVIEW; ) {
            print(members.next(), text);
            text.append(members.hasNext() ? "," : "");
        }
        text.append(value instanceof Tuple ? ')' : '}');
    }
}
