package io.pigonspark.submit;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import javax.management.JMException;
import javax.management.ObjectName;
import org.slf4j.LoggerFactory;

/**
 * Keeps the JVM's optimising compiler off the code that loads classes and plans queries. It would spend seconds on that,
 * on a core that tasks need. The JVM's option for this would print a line among the script's rows.
 */
public final class StartUpCode {
    private static final List<String> CLASSES = List.of(
            "jdk/internal/org/objectweb/",
            "jdk/internal/classfile/",
            "jdk/internal/constant/",
            "java/lang/classfile/",
            "java/lang/constant/",
            "jdk/internal/loader/",
            "java/lang/ClassLoader",
            "java/net/URL",
            "sun/net/",
            "java/util/jar/",
            "java/util/zip/ZipFile",
            "java/lang/invoke/Invoker",
            "java/lang/invoke/LambdaFormEditor",
            "java/lang/invoke/MemberName",
            "java/lang/invoke/MethodType",
            "java/lang/invoke/TypeConverting",
            "sun/invoke/",
            "org/apache/xbean/",
            "org/apache/hadoop/conf/",
            "org/apache/hadoop/shaded/com/ctc/",
            "org/antlr/v4/",
            "io/pigonspark/shaded/picocli/",
            "org/codehaus/janino/",
            "scala/reflect/",
            "org/apache/spark/sql/catalyst/trees/",
            "org/apache/spark/sql/catalyst/plans/",
            "org/apache/spark/sql/catalyst/rules/");

    private StartUpCode() {}

    public static void leaveUnoptimised() {
        String patterns =
                CLASSES.stream().map(prefix -> "\"" + prefix + "*.*\"").collect(Collectors.joining(","));
        try {
            Path directives = Files.createTempFile("pig-on-spark-", ".json");
            try {
                Files.writeString(directives, "{match: [" + patterns + "], c2: {Exclude: true}}");
                ManagementFactory.getPlatformMBeanServer()
                        .invoke(
                                new ObjectName("com.sun.management:type=DiagnosticCommand"),
                                "compilerDirectivesAdd",
                                new Object[] {new String[] {directives.toString()}},
                                new String[] {String[].class.getName()});
            } finally {
                Files.delete(directives);
            }
        } catch (IOException | JMException e) {
            LoggerFactory.getLogger(StartUpCode.class).debug("this JVM takes no compiler directives", e);
        }
    }
}
