package io.pigonspark.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class AssessIT {
    private static final String LOAD = "a = LOAD 'in' AS (x:int, y:chararray);\n";

    private static JsonNode assess(String... arguments) throws IOException {
        Product.Run run = Product.run(Stream.concat(Stream.of("assess", "--format", "json"), Stream.of(arguments))
                .toArray(String[]::new));
        assertEquals(0, run.exit(), run.err());
        return new ObjectMapper().readTree(run.out());
    }

    /** Each script as its path, its verdict, and the kind, subject and line of each finding. */
    private static List<String> summary(JsonNode report) {
        List<String> scripts = new ArrayList<>();
        for (JsonNode script : report.get("scripts")) {
            StringBuilder text = new StringBuilder(
                    script.get("path").asText() + " " + script.get("verdict").asText());
            script.get("findings")
                    .forEach(finding -> text.append("; " + finding.get("kind").asText() + " "
                            + finding.get("subject").asText() + " @" + finding.get("line")));
            scripts.add(text.toString());
        }
        return scripts;
    }

    private static List<String> summaryOf(String... files) throws IOException {
        Product.files(files);
        return summary(assess("."));
    }

    @TestFactory
    Stream<DynamicTest> agreesWithPlanning() throws IOException {
        return Case.picked().stream()
                .map(scenario -> DynamicTest.dynamicTest(scenario.name(), () -> {
                    Product.clean();
                    scenario.layOut(Product.WORK);
                    List<String> arguments = scenario.arguments();
                    String script = arguments.get(arguments.size() - 1);
                    Files.writeString(
                            Product.WORK.resolve("caller.sh"),
                            "pig " + scenario.headers().getOrDefault("args", "") + " -f " + script);
                    JsonNode found = StreamSupport.stream(
                                    assess(".").get("scripts").spliterator(), false)
                            .filter(item -> item.get("path").asText().equals(script))
                            .findFirst()
                            .orElseThrow();
                    String verdict = found.get("verdict").asText();
                    assertFalse(found.toString().contains("a fault of pig-on-spark"), found.toString());
                    if (scenario.expected().orElseThrow().exit() == 0) {
                        assertNotEquals("fails", verdict, scenario.name() + " " + found);
                    } else if (verdict.equals("runs")
                            && !found.toString().contains("unchecked")
                            && !scenario.source()
                                    .matches(
                                            "(?is).*(register|piggybank|Avro|Orc|Parquet|pig_schema|JsonLoader\\(\\)|`).*")) {
                        Product.Run check = Product.run(
                                scenario.arguments("-x", "local", "-check").toArray(String[]::new));
                        assertTrue(
                                check.exit() == 0 || found.toString().contains("never used"),
                                scenario.name() + " " + check.err());
                    }
                }));
    }

    @Test
    void executesNothing() throws IOException {
        Product.files(
                "Trap.java",
                """
                public class Trap extends org.apache.pig.EvalFunc<String> {
                    static { new java.io.File("sprung").mkdir(); }
                    public String exec(org.apache.pig.data.Tuple input) { return null; }
                }""",
                "kept.txt",
                "",
                "trap.py",
                "open('sprung', 'w')\ndef f(x): return x",
                "run.sh",
                "pig -p A=$(touch sprung) -p B=`touch sprung` s.pig; touch sprung",
                "s.pig",
                "%declare C `touch sprung`\nREGISTER udfs.jar; REGISTER 'trap.py' USING jython AS t;\nsh touch sprung\nfs -touchz sprung\nrmf kept.txt\n"
                        + LOAD
                        + "b = FOREACH a GENERATE Trap(x), t.f('$A$B$C'); c = STREAM b THROUGH `touch sprung`; DUMP c; STORE c INTO 'out'; explain -out sprung c;");
        List<Path> before = Result.filesIn(Product.WORK);
        assertTrue(summary(assess(".")).get(0).startsWith("s.pig runs"));
        assertEquals(before, Result.filesIn(Product.WORK));
        assertFalse(Files.exists(Product.WORK.resolve("sprung")));
    }

    @Test
    void oneLackHidesNoOtherFinding() throws IOException {
        assertEquals(
                List.of(
                        "s.pig fails; invalid an unknown field @3; gap ORDER with a comparator class @4; invalid an unknown alias @6; class com.a.F @2; class com.a.Out @5; parameter IN @1"),
                summaryOf("s.pig", """
                        a = LOAD '$IN' AS (x:int);
                        b = FOREACH a GENERATE com.a.F(x) AS y;
                        c = FILTER b BY z > 1;
                        d = ORDER c BY y USING com.a.Order;
                        STORE c INTO 'out' USING com.a.Out();
                        e = JOIN d BY y, nowhere BY y; DUMP e;
                        """));
    }

    @Test
    void whatOnlyCodeOrDataTellsIsNoFault() throws IOException {
        assertEquals(
                List.of(
                        "avro.pig runs; departure AvroStorage @1; unchecked a schema from code or data @1",
                        "code.pig needs; parameter FIELDS @2; unchecked a schema from code or data @3",
                        "text.pig needs; file .pig_schema @1",
                        "unused.pig runs; warning a fault in a relation that is never used @2"),
                summaryOf(
                        "avro.pig",
                        "a = LOAD 'in' USING AvroStorage(); b = FILTER a BY x > 1; DUMP b;",
                        "code.pig",
                        LOAD + "b = FOREACH a GENERATE $FIELDS;\nc = FILTER b BY z > 1; DUMP c;",
                        "text.pig",
                        "a = LOAD 'in'; b = FILTER a BY x > 1; DUMP b;",
                        "unused.pig",
                        LOAD + "b = FILTER a BY z > 1; DUMP a;"));
    }

    @Test
    void takesParametersFromCallers() throws IOException {
        String script = "a = LOAD '$IN'; STORE a INTO '$OUT';";
        Product.files(
                "flow/first.pig",
                script,
                "second.pig",
                script,
                "third.pig",
                script,
                "third.params",
                "IN=/data/two/part*\r\nOUT=/data/three\r\n",
                "flow/job.properties",
                "root=hdfs://nn/data\n",
                "flow/workflow.xml",
                "<workflow-app xmlns='uri:oozie:workflow:0.5'><action><pig><script>first.pig</script><param>IN=raw</param>"
                        + "<argument>-param</argument><argument>OUT=${root}/one/${wf:id()}</argument></pig></action></workflow-app>",
                "bin/go.sh",
                "ROOT=/data\r\nFLAGS=\"-p OUT=$ROOT/two\"\r\n# pig third.pig\r\nif true; then $PIG_HOME/bin/pig $FLAGS \\\r\n -p \"IN=$ROOT/one/$1\" /opt/second.pig > log; fi\r\npig gone.pig\r\n");
        JsonNode report = assess(".");
        assertEquals(List.of("flow/first.pig runs", "second.pig runs", "third.pig runs"), summary(report));
        assertEquals(
                List.of("flow/first.pig", "second.pig"), report.get("lineage").findValuesAsText("from"));
        assertEquals(List.of("second.pig", "third.pig"), report.get("lineage").findValuesAsText("to"));
        assertEquals(
                "bin/go.sh calls gone.pig, which is not among the files",
                report.get("warnings").get(0).asText());
    }

    @Test
    void judgesAnIncludedScriptWhereItStands() throws IOException {
        assertEquals(
                List.of("jobs/main.pig runs", "jobs/part.pig runs"),
                summaryOf(
                        "jobs/main.pig",
                        LOAD + "run -param N=1 part.pig\nDUMP b;",
                        "jobs/part.pig",
                        "b = FILTER a BY x > $N;"));
    }

    @Test
    void ranksObstaclesAndNamesDepartures() throws IOException {
        Product.files(
                "a.pig",
                "a = LOAD '$IN' USING com.a.Loader(); DUMP a;",
                "b.pig",
                "a = LOAD 'x' USING com.a.Loader(); b = LOAD 'y' USING com.a.Loader();",
                "c.pig",
                LOAD + "b = FOREACH a GENERATE ROUND(x);\nc = LIMIT b 1; DUMP c;");
        JsonNode report = assess(".");
        assertEquals(List.of("com.a.Loader", "IN"), report.get("obstacles").findValuesAsText("subject"));
        assertEquals(
                "c.pig runs; departure ROUND @2; chance LIMIT without ORDER @3",
                summary(report).get(2));
    }

    @Test
    void namesStayTextAndSecretsStayOut() throws IOException {
        Product.files(
                "<img onerror=x>.pig",
                "a = LOAD 'in'; STORE a INTO 's3a://me:hunter2@b/<script>';",
                "b.pig",
                "a = LOAD 's3a://me:hunter2@b/<script>' USING Nope(); DUMP a;");
        String page = Product.run("assess", ".", "--format", "html").out();
        assertTrue(page.contains("&lt;img onerror=x&gt;.pig") && page.contains("<svg"));
        assertFalse(page.contains("<img") || page.contains("<script") || page.contains("hunter2"));
    }

    @Test
    void aWorkflowCannotReadOtherFiles() throws IOException {
        Product.files(
                "s.pig",
                LOAD,
                "workflow.xml",
                "<!DOCTYPE w [<!ENTITY e SYSTEM 's.pig'>]><workflow-app><pig><script>&e;</script></pig></workflow-app>");
        assertTrue(assess(".")
                .get("warnings")
                .get(0)
                .asText()
                .startsWith("cannot read workflow.xml: DOCTYPE is disallowed"));
    }

    @Test
    void nothingToAssessIsAnError() throws IOException {
        Product.files("notes.txt", "");
        assertEquals(2, Product.run("assess", ".").exit());
        assertEquals(2, Product.run("assess", "nowhere").exit());
    }
}
