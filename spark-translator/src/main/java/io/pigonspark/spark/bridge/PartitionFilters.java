package io.pigonspark.spark.bridge;

import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Operation;
import io.pigonspark.planner.types.Schema;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.pig.Expression.BinaryExpression;
import org.apache.pig.Expression.OpType;

/** Tells a LoadMetadata, in Pig's terms, what a FILTER asks of its partition keys. */
record PartitionFilters(Schema schema, List<String> keys) {
    private static final Map<Operation, OpType> OPERATORS = Map.of(
            Operation.EQUAL,
            OpType.OP_EQ,
            Operation.NOT_EQUAL,
            OpType.OP_NE,
            Operation.LESS,
            OpType.OP_LT,
            Operation.LESS_OR_EQUAL,
            OpType.OP_LE,
            Operation.GREATER,
            OpType.OP_GT,
            Operation.GREATER_OR_EQUAL,
            OpType.OP_GE,
            Operation.MATCHES,
            OpType.OP_MATCH,
            Operation.AND,
            OpType.OP_AND,
            Operation.OR,
            OpType.OP_OR);

    /** A filter that holds wherever the condition does. */
    Optional<org.apache.pig.Expression> of(Expression condition) {
        if (!(condition instanceof Expression.Apply apply) || !OPERATORS.containsKey(apply.operation())) {
            return Optional.empty();
        }
        boolean joins = apply.operation() == Operation.AND || apply.operation() == Operation.OR;
        List<org.apache.pig.Expression> sides = apply.operands().stream()
                .flatMap(operand -> (joins ? of(operand) : term(operand)).stream())
                .toList();
        if (sides.size() < 2) {
            return sides.stream().findFirst().filter(side -> apply.operation() == Operation.AND);
        }
        return Optional.<org.apache.pig.Expression>of(
                        new BinaryExpression(sides.get(0), sides.get(1), OPERATORS.get(apply.operation())))
                .filter(filter ->
                        joins || sides.get(0).getOpType() != sides.get(1).getOpType());
    }

    private Optional<org.apache.pig.Expression> term(Expression operand) {
        Expression plain = operand instanceof Expression.Cast cast
                        && cast.operand().type().kind() == cast.type().kind()
                ? cast.operand()
                : operand;
        byte type = (byte) plain.type().kind().code();
        if (plain instanceof Expression.Column column
                && column.index() < schema.fields().size()) {
            return Optional.ofNullable(schema.fields().get(column.index()).name())
                    .filter(keys::contains)
                    .map(name -> new org.apache.pig.Expression.Column(name, type));
        }
        return plain instanceof Expression.Constant constant
                ? Optional.ofNullable(constant.value()).map(value -> new org.apache.pig.Expression.Const(value))
                : Optional.empty();
    }
}
