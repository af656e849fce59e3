package io.pigonspark.spark.bridge;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.planner.analysis.Declarations;
import io.pigonspark.planner.analysis.Named;
import io.pigonspark.planner.analysis.Overloads;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.Loose;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.SchemaText;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.pig.EvalFunc;
import org.apache.pig.FuncSpec;

/** The class that a function's {@code getArgToFuncMapping} has for a call, and the arguments cast to its parameters. */
record Overload(UserClass function, List<Named> arguments) {
    static Optional<Overload> choose(String name, Span call, EvalFunc<?> function, List<Named> arguments)
            throws IOException {
        List<FuncSpec> all = Objects.requireNonNullElse(function.getArgToFuncMapping(), List.of());
        if (all.isEmpty() || arguments.stream().anyMatch(Named::spread)) {
            return Optional.empty();
        }
        List<FuncSpec> fitting = all.stream()
                .filter(candidate -> fitsInside(parameters(candidate), arguments))
                .toList();
        if (fitting.isEmpty()) {
            throw new ScriptError(
                    ErrorCode.TYPE,
                    call,
                    name + " cannot take "
                            + SchemaText.of(new TupleType(Schema.ofTypes(
                                    arguments.stream().map(Named::type).toList()))),
                    "it takes "
                            + all.stream()
                                    .map(candidate ->
                                            SchemaText.of(new TupleType(Schema.ofTypes(parameters(candidate)))))
                                    .collect(Collectors.joining(" or ")));
        }
        boolean repeats = function.getSchemaType() == EvalFunc.SchemaType.VARARG;
        List<Overloads.Signature> signatures = fitting.stream()
                .map(candidate -> new Overloads.Signature(
                        parameters(candidate).stream().map(Type::kind).toList(), repeats))
                .toList();
        int chosen = Overloads.choose(
                name,
                call,
                signatures,
                arguments.stream().map(argument -> argument.type().kind()).toList());
        List<Named> cast = new ArrayList<>();
        for (Named argument : arguments) {
            Kind kind = signatures.get(chosen).parameter(cast.size());
            Type type = kind == argument.type().kind()
                    ? argument.type()
                    : Loose.settled(argument.type()) instanceof Untyped untyped
                            ? Declarations.implied(kind, untyped)
                            : ScalarType.of(kind);
            cast.add(new Named(argument.value().castTo(type), argument.name()));
        }
        return Optional.of(new Overload(UserClass.of(fitting.get(chosen)), cast));
    }

    private static List<Type> parameters(FuncSpec candidate) {
        return PigSchemas.fromPig(candidate.getInputArgsSchema(), Untyped.DYNAMIC).fields().stream()
                .map(Field::type)
                .toList();
    }

    /** Pig casts nothing inside a tuple or a bag, so what a parameter declares there must be so already. */
    private static boolean fitsInside(List<Type> parameters, List<Named> arguments) {
        return IntStream.range(0, Math.min(parameters.size(), arguments.size()))
                .allMatch(
                        i -> parameters.get(i).kind() != arguments.get(i).type().kind()
                                || isAlike(parameters.get(i), arguments.get(i).type()));
    }

    private static boolean isAlike(Type parameter, Type argument) {
        if (parameter.kind() != argument.kind()) {
            return false;
        }
        List<Type> wanted = members(parameter);
        // Rows without a schema count as rows of one untyped field.
        List<Type> given = members(argument).isEmpty() ? List.of(Untyped.DYNAMIC) : members(argument);
        return wanted.isEmpty()
                || (wanted.size() == given.size()
                        && IntStream.range(0, wanted.size()).allMatch(i -> isAlike(wanted.get(i), given.get(i))));
    }

    private static List<Type> members(Type type) {
        List<Field> fields = type instanceof BagType bag
                ? bag.schema().fields()
                : type instanceof TupleType tuple ? tuple.schema().fields() : List.of();
        return fields.stream().map(Field::type).toList();
    }
}
