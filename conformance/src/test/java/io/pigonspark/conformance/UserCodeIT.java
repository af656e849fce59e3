package io.pigonspark.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.pig.PigRunner;
import org.apache.pig.PigServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What Pig's results cannot show of the user's classes: errors, counts, and what tasks share. */
class UserCodeIT {
    private static final String IMPORTS =
            "import java.io.*; import java.util.*; import org.apache.pig.*; import org.apache.pig.data.*;\n";
    private static final String LOAD = "REGISTER udfs.jar;\na = LOAD 'in.txt' AS (s:chararray, n:int);\n";

    private static Product.Run run(String statements, String className, String source, String... flags)
            throws IOException {
        Product.files("in.txt", "ann\t1\n\t2\n", "s.pig", LOAD + statements, className + ".java", IMPORTS + source);
        return Product.run(Stream.concat(Stream.of(flags), Stream.of("-x", "local", "s.pig"))
                .toArray(String[]::new));
    }

    private static String function(String className, String body) {
        return "public class " + className
                + " extends EvalFunc<String> {\n  public String exec(Tuple t) throws IOException {\n" + body
                + "\n  }\n}\n";
    }

    @Test
    void anExceptionHasItsLineClassInputAndPlace() throws IOException {
        Product.Run run = run(
                "DEFINE Tidy Clean();\nb = FOREACH a GENERATE Tidy(s, n);\nSTORE b INTO 'out';",
                "Clean",
                function(
                        "Clean",
                        "if (t.get(0) == null) throw new IOException(\"wrapped\", new IllegalStateException(\"no name\"));\nreturn \"\";"));
        assertEquals(new Product.Run(2, "", """
            s.pig:4:1: error: Clean failed on (null,2): IllegalStateException: no name, in Clean.exec (Clean.java:4)
              4 | b = FOREACH a GENERATE Tidy(s, n);
                | ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
            """), run);
        assertFalse(Files.exists(Path.of("out")));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"jython|import sys", "streaming_python|from pig_util import outputSchema"})
    void aScriptsExceptionHasItsLineToo(String language, String firstLine) throws IOException {
        Product.files(
                "in.txt",
                "0\n",
                "udfs.py",
                firstLine + "\n@outputSchema('n:int')\ndef ratio(n):\n    return 1 // n\n",
                "s.pig",
                "REGISTER 'udfs.py' USING " + language
                        + " AS f;\nb = FOREACH (LOAD 'in.txt' AS (n:int)) GENERATE f.ratio(n);\nDUMP b;");
        String first =
                Product.run("-x", "local", "s.pig").err().lines().findFirst().orElseThrow();
        assertTrue(
                first.startsWith("s.pig:2:1: error: f.ratio failed on (0): ")
                        && first.endsWith("by zero, in ratio (udfs.py:4)"),
                first);
    }

    @Test
    void aFailureInFinishLeavesNoOutput() throws IOException {
        Product.Run run = run(
                "STORE (FOREACH a GENERATE Late(s)) INTO 'out';",
                "Late",
                "public class Late extends EvalFunc<String> { public String exec(Tuple t) { return \"\"; }\npublic void finish() { throw new IllegalStateException(\"unsent\"); } }");
        assertTrue(
                run.err()
                        .contains("Late failed to finish: IllegalStateException: unsent, in Late.finish (Late.java:3)"),
                run.err());
        assertFalse(Files.exists(Path.of("out")));
    }

    @Test
    void warningsAndCountersAreInTheSummary() throws IOException {
        Product.Run run = run(
                "b = FOREACH a GENERATE Noisy(s);\nSTORE (ORDER b BY $0 PARALLEL 2) INTO 'out';",
                "Noisy",
                function(
                        "Noisy",
                        "org.apache.pig.tools.pigstats.PigStatusReporter.getInstance().getCounter(\"shop\", \"rows\").increment(10);\nif (t.get(0) == null) warn(\"no name\", PigWarning.UDF_WARNING_1);\nreturn \"\";"));
        assertEquals(
                List.of(
                        "s.pig:3: warning: in `b`, Noisy gave 1 warning of the kind UDF_WARNING_1, such as 'no name'",
                        "Read 2 records from in.txt",
                        "Counter shop, rows: 20",
                        "Stored 2 records in out"),
                run.err().lines().limit(4).toList());
    }

    /** Hadoop 1 had TaskAttemptContext as a class, which is all that the compiler needs to be told. */
    @Test
    void aJarForHadoopOneIsNamed() throws IOException {
        Product.files(
                "in.txt",
                "a\n",
                "s.pig",
                LOAD + "b = FOREACH a GENERATE Old(s);\nDUMP b;",
                "TaskAttemptContext.java",
                "package org.apache.hadoop.mapreduce; public class TaskAttemptContext { public String getStatus() { return null; } }",
                "Old.java",
                IMPORTS
                        + function(
                                "Old", "return ((org.apache.hadoop.mapreduce.TaskAttemptContext) null).getStatus();"));
        String err = Product.run("-x", "local", "s.pig").err();
        assertTrue(err.contains("hint: udfs.jar was built for Hadoop 1"), err);
    }

    @Test
    void aMissingDependencyIsNamed() throws IOException {
        run(
                "",
                "Needy",
                function("Needy", "return Helper.text();") + "class Helper { static String text() { return \"\"; } }");
        try (java.nio.file.FileSystem jar = FileSystems.newFileSystem(Path.of("udfs.jar"))) {
            Files.delete(jar.getPath("Helper.class"));
        }
        String err = Product.run("-x", "local", "-e", LOAD + "b = FOREACH a GENERATE Needy(s); DUMP b;")
                .err();
        assertTrue(err.contains("hint: udfs.jar needs the class Helper; REGISTER the jar that has it"), err);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "b = FOREACH a GENERATE shop.Absent(s);|there is no function `shop.Absent`",
                "DEFINE f Plain('x'); b = FOREACH a GENERATE f(s);|cannot use Plain: it has no constructor of 1 argument",
                "b = LOAD 'in.txt' USING Plain();|cannot use Plain: it is no LoadFunc",
                "STORE a INTO 'out' USING Plain();|cannot use Plain: it is no StoreFuncInterface",
                "REGISTER in.txt USING cobol AS c;|there is no scripting language `cobol`",
                "sh cp in.txt broken.jar; REGISTER broken.jar;|broken.jar is damaged, or no jar"
            })
    void aMisusedClassIsRefused(String statements, String message) throws IOException {
        Product.Run run = run(statements, "Plain", function("Plain", "return \"\";"));
        assertEquals(6, run.exit());
        assertTrue(run.err().contains(message), run.err());
    }

    @Test
    void piggybankRunsWhereAVendorsPathHasGone() throws IOException {
        Product.files("in.txt", "abc\n");
        Product.Run run = Product.run(
                "-x",
                "local",
                "-e",
                "REGISTER /usr/lib/gone/piggybank-0.12.jar;\nb = FOREACH (LOAD 'in.txt' AS (s:chararray)) GENERATE org.apache.pig.piggybank.evaluation.string.Reverse(s);\nDUMP b;");
        assertEquals("(cba)\n", run.out());
        assertTrue(
                run.err()
                        .contains(
                                "warning: cannot register /usr/lib/gone/piggybank-0.12.jar: there is no such file; going on with our own copy of piggybank"),
                run.err());
    }

    /** The build has put this jar into Maven's repository already. */
    @Test
    void coordinatesAreFetched() throws IOException {
        Product.files("in.txt", "abc\n");
        Product.Run run = Product.run(
                "-x",
                "local",
                "-e",
                "REGISTER 'ivy://org.apache.datafu:datafu-pig:1.6.1?transitive=false';\nb = FOREACH (LOAD 'in.txt' AS (s:chararray)) GENERATE datafu.pig.hash.MD5(s);\nDUMP b;");
        assertEquals("(900150983cd24fb0d6963f7d28e17f72)\n", run.out(), run.err());
    }

    @Test
    void noTwoRunningTasksShareAStaticField() throws IOException {
        Product.files(
                "in.txt",
                "a\t1\n".repeat(40),
                "s.pig",
                LOAD + "STORE (FOREACH a GENERATE Lonely(s)) INTO 'out';",
                "Lonely.java",
                IMPORTS + """
            public class Lonely extends EvalFunc<String> {
              static volatile Thread inside;
              public String exec(Tuple t) {
                inside = Thread.currentThread();
                java.util.concurrent.locks.LockSupport.parkNanos(20_000_000);
                if (inside != Thread.currentThread()) throw new IllegalStateException("shared");
                return "alone";
              }
            }""");
        Product.Run run = Product.run("-Dspark.sql.files.maxPartitionBytes=40", "-x", "local", "s.pig");
        assertEquals(0, run.exit(), run.err());
    }

    @Test
    void aRegisteredLibraryWinsOverSparksCopy() throws IOException {
        Product.files(
                "in.txt",
                "a\n",
                "s.pig",
                LOAD + "b = FOREACH a GENERATE Own(s);\nDUMP b;",
                "Gson.java",
                "package com.google.gson; public class Gson { public static String own() { return \"own\"; } }",
                "Own.java",
                IMPORTS + function("Own", "return com.google.gson.Gson.own();"));
        assertEquals("(own)\n", Product.run("-x", "local", "s.pig").out());
    }

    @Test
    void aGroupOfManyRowsReachesEachKindOfFunctionWhole() throws IOException {
        Product.files(
                "in.txt",
                "k\t1\n".repeat(50_000),
                "s.pig",
                LOAD + "g = GROUP a BY s;\n"
                        + Stream.of("Plain", "Batches", "Stages")
                                .map(name -> "b = FOREACH g GENERATE " + name + "(a.n);\nDUMP b;\n")
                                .collect(Collectors.joining()),
                "Plain.java",
                IMPORTS + """
            public class Plain extends EvalFunc<Long> {
              static long sum(Tuple t) throws IOException { long sum = 0; for (Tuple r : (DataBag) t.get(0)) sum += ((Number) r.get(0)).longValue(); return sum; }
              public Long exec(Tuple t) throws IOException { return sum(t); }
            }""",
                "Stages.java",
                IMPORTS + """
            public class Stages extends AlgebraicEvalFunc<Long> {
              public static class Part extends EvalFunc<Tuple> { public Tuple exec(Tuple t) throws IOException { return TupleFactory.getInstance().newTuple((Object) Plain.sum(t)); } }
              public String getInitial() { return Part.class.getName(); }
              public String getIntermed() { return Part.class.getName(); }
              public String getFinal() { return Plain.class.getName(); }
            }""",
                "Batches.java",
                IMPORTS + """
            public class Batches extends AccumulatorEvalFunc<String> {
              String sizes = "";
              public void accumulate(Tuple t) throws IOException { sizes += Plain.sum(t) + " "; }
              public String getValue() { return sizes.trim(); }
              public void cleanup() { sizes = ""; }
            }""");
        Product.Run run = Product.run("-x", "local", "s.pig");
        assertEquals("(50000)\n(20000 20000 10000)\n(50000)\n", run.out(), run.err());
    }

    @ParameterizedTest
    @ValueSource(strings = {"local", "mapreduce", "tez_local"})
    void pigsOwnEntriesTellWhatToCall(String mode) {
        assertTrue(assertThrows(IOException.class, () -> new PigServer(mode))
                .getMessage()
                .contains("call io.pigonspark.submit.Main.run"));
        assertTrue(assertThrows(
                        UnsupportedOperationException.class,
                        () -> PigRunner.run(new String[] {"-x", mode, "s.pig"}, null))
                .getMessage()
                .contains("call io.pigonspark.submit.Main.run"));
    }

    private static String storer(String methods) {
        return "import org.apache.hadoop.mapreduce.*; public class Own extends org.apache.pig.builtin.PigStorage {\n"
                + methods + "\n}";
    }

    @Test
    void aFailedCleanupAfterTheCommitLeavesTheOutput() throws IOException {
        Product.Run run = run(
                "STORE a INTO 'out' USING Own();",
                "Own",
                storer(
                        "public void cleanupOnSuccess(String l, Job j) throws IOException { throw new IOException(\"no mail\"); }"));
        assertTrue(run.exit() != 0 && run.err().contains("no mail"), run.err());
        assertEquals("ann\t1\n\t2\n", Files.readString(Path.of("out/part-m-00000")));
    }

    @Test
    void aStorerThatOverwritesIsAlwaysAskedToCleanUp() throws IOException {
        Product.Run run = run("STORE a INTO 'out' USING Own();", "Own", storer("""
         public boolean shouldOverwrite() { return true; }
         public void cleanupOutput(org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POStore s, Job j) { new File("truncated").mkdir(); }"""));
        assertEquals(0, run.exit(), run.err());
        assertTrue(Files.exists(Path.of("truncated")));
    }

    @Test
    void aStorerCleansUpAfterAFailureBeforeItsTasks() throws IOException {
        Product.Run run = run(
                "b = FOREACH a GENERATE n % (n - 1);\nSTORE (ORDER b BY $0 PARALLEL 2) INTO 'out' USING Own();",
                "Own", storer("public void cleanupOnFailure(String l, Job j) { new File(\"unlocked\").mkdir(); }"));
        assertEquals(2, run.exit(), run.err());
        assertTrue(Files.exists(Path.of("unlocked")));
    }

    @Test
    void tasksGetTheCredentialsThatAClassAdds() throws IOException {
        Product.Run run = run("b = FOREACH a GENERATE Key(s);\nDUMP b;", "Key", """
         import org.apache.hadoop.io.Text; import org.apache.hadoop.security.*;
         public class Key extends EvalFunc<String> {
           public void addCredentials(Credentials c, org.apache.hadoop.conf.Configuration h) { c.addSecretKey(new Text("db"), "k".getBytes()); }
           public String exec(Tuple t) throws IOException { return new String(UserGroupInformation.getCurrentUser().getCredentials().getSecretKey(new Text("db"))); }
         }""");
        assertEquals("(k)\n(k)\n", run.out(), run.err());
    }
}
