package io.pigonspark.submit.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pigonspark.parser.source.Span;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.SchemaText;
import java.io.PrintStream;
import java.util.List;

/** Shows results as Pig prints them. */
public class Display {
    private final PrintStream out;

    public Display(PrintStream out) {
        this.out = out;
    }

    protected void dump(Jobs jobs, Relation relation, Span statement) {
        jobs.dump(relation, out, statement);
    }

    protected void describe(String name, Schema schema) {
        print(SchemaText.describe(name, schema));
    }

    protected void explain(List<Relation> relations, String plans) {
        print(plans);
    }

    public final PrintStream out() {
        return out;
    }

    public final void print(String line) {
        out.writeBytes((line + "\n").getBytes(UTF_8));
    }
}
