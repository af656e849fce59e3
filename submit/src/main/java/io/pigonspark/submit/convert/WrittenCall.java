package io.pigonspark.submit.convert;

import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.types.Schema;

/** A call as the script has it. The converted script makes it again. Each is a call site of its own, so none equals another. */
final class WrittenCall implements Expression.Implementation {
    private final FunctionSpec function;
    private final Schema arguments;
    private final boolean isRepeatable;
    private final boolean isUsers;
    private final boolean wantsEndOfInput;

    WrittenCall(
            FunctionSpec function, Schema arguments, boolean isRepeatable, boolean isUsers, boolean wantsEndOfInput) {
        this.function = function;
        this.arguments = arguments;
        this.isRepeatable = isRepeatable;
        this.isUsers = isUsers;
        this.wantsEndOfInput = wantsEndOfInput;
    }

    FunctionSpec function() {
        return function;
    }

    Schema arguments() {
        return arguments;
    }

    boolean wantsEndOfInput() {
        return wantsEndOfInput;
    }

    @Override
    public boolean isRepeatable() {
        return isRepeatable;
    }

    @Override
    public boolean isUsers() {
        return isUsers;
    }
}
