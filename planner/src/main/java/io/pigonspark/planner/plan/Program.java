package io.pigonspark.planner.plan;

import io.pigonspark.planner.types.Untyped;

/** A command that rows are streamed through, as the engine runs it. */
public interface Program {
    String commandLine();

    /** How the fields that it prints are held. */
    Untyped untyped();
}
