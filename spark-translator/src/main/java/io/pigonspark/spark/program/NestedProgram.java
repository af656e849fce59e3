package io.pigonspark.spark.program;

import io.pigonspark.planner.plan.Reduction;
import io.pigonspark.planner.types.Type;
import java.util.List;
import org.apache.spark.sql.types.DataType;

/**
 * The steps that the rows of one bag go through, from {@link Step.Members} on, and what is made of those that come out.
 *
 * @param outputs the columns that the reduction reads
 * @param input the type of the values that an aggregate reads
 */
public record NestedProgram(
        Step.Members first, Step last, List<Formula.Slot> outputs, Reduction reduction, Type input, DataType result) {}
