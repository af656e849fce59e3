package io.pigonspark.spark.bridge;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.planner.analysis.Catalog;
import io.pigonspark.planner.analysis.Constructors;
import io.pigonspark.planner.analysis.Named;
import io.pigonspark.planner.plan.Bags;
import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Origin;
import io.pigonspark.planner.plan.Reduction;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.Loose;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TupleType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.shipping.WorkingFile;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.pig.AlgebraicEvalFunc;
import org.apache.pig.EvalFunc;
import org.apache.pig.LoadCaster;
import org.apache.pig.impl.logicalLayer.schema.Schema.FieldSchema;

/** Plans the calls of an EvalFunc. */
final class UserFunction implements Catalog.PigFunction {
    private final Frontend frontend;
    private final String name;
    private final FunctionSpec spec;

    UserFunction(Frontend frontend, String name, FunctionSpec spec) {
        this.frontend = frontend;
        this.name = name;
        this.spec = spec;
    }

    @Override
    public boolean defaultsToRow() {
        return true;
    }

    @Override
    public Named bind(Origin origin, Span call, List<Named> arguments) {
        return frontend.ask(
                new FunctionSpec(call, spec.name(), spec.arguments()), ErrorCode.ARGUMENT, "cannot use " + name, () -> {
                    EvalFunc<?> written = UserClass.of(spec).create(EvalFunc.class);
                    Optional<Overload> overload = Overload.choose(name, call, written, arguments);
                    if (overload.isEmpty()) {
                        Named result = bind(origin, UserClass.of(spec), written, arguments);
                        return arguments.stream()
                                        .allMatch(given ->
                                                given.presumed() == given.type().kind())
                                ? result
                                : asPresumed(result, arguments);
                    }
                    UserClass chosen = spec.arguments().isEmpty()
                            ? overload.get().function()
                            : new UserClass(overload.get().function().name(), spec.arguments());
                    return asPresumed(
                            bind(
                                    origin,
                                    chosen,
                                    chosen.create(EvalFunc.class),
                                    overload.get().arguments()),
                            arguments);
                });
    }

    /** Pig first asks the class that the script names, about the types that it presumes of the arguments. */
    private Named asPresumed(Named result, List<Named> arguments) throws IOException {
        Schema row = rowOf(
                arguments,
                given -> given.presumed().isComplex()
                        ? given.field()
                        : new Field(
                                given.name(),
                                given.presumed() == Kind.BYTEARRAY
                                        ? Untyped.DYNAMIC
                                        : ScalarType.of(given.presumed())));
        UserClass user = UserClass.of(spec);
        EvalFunc<?> function = user.create(EvalFunc.class);
        try {
            new FunctionSetup(name, user, frontend.newSignature(), PigSchemas.toPig(row), false, List.of())
                    .introduce(function);
            return Kind.withCode(declared(function, row).type)
                    .map(result::presuming)
                    .orElse(result);
        } catch (RuntimeException refused) {
            // Pig fails here, though the class takes the real types.
            return result;
        }
    }

    private static Schema rowOf(List<Named> arguments, Function<Named, Field> field) {
        return arguments.stream().anyMatch(Named::spread)
                ? Schema.open(Untyped.DYNAMIC)
                : Schema.of(arguments.stream().map(field).toList());
    }

    private Named bind(Origin origin, UserClass user, EvalFunc<?> function, List<Named> arguments) throws IOException {
        Schema row = rowOf(arguments, Named::field);
        // This class's own exec would drop every argument but the bag.
        boolean inStages = function instanceof AlgebraicEvalFunc && arguments.size() > 1;
        FunctionSetup setup =
                new FunctionSetup(name, user, frontend.newSignature(), PigSchemas.toPig(row), inStages, List.of());
        setup.introduce(function);
        FieldSchema declared = declared(function, row);
        frontend.noteUse(user);
        List<WorkingFile> files = frontend.provide(function.getCacheFiles(), function.getShipFiles());
        frontend.askForCredentials(function);
        LoadCaster caster = function.getLoadCaster();
        Untyped untyped =
                caster == null ? casterOf(arguments) : UserCaster.untyped(frontend, user, setup.signature(), caster);
        Type shown = PigSchemas.fromPig(declared, untyped);
        Type held = held(shown, function, untyped);
        Expression value = call(origin, setup.with(files), function, arguments, held);
        // What a function of any result gives for a tuple, bag or map is checked only where it is used as one.
        // One whose Java type belies its schema can still be stored and flattened.
        boolean mayBeAsShown = PigSchemas.kindOf(function.getReturnType()).isEmpty();
        return new Named(shown.kind().isComplex() && mayBeAsShown ? value.castTo(shown) : value, declared.alias);
    }

    private static FieldSchema declared(EvalFunc<?> function, Schema row) {
        List<FieldSchema> fields = Optional.ofNullable(function.outputSchema(PigSchemas.toPig(row)))
                .map(schema -> schema.getFields())
                .orElse(List.of());
        if (fields.size() > 1) {
            throw new Misfit("its outputSchema has " + fields.size() + " fields; put them into one tuple");
        }
        return fields.isEmpty()
                ? new FieldSchema(null, (byte) PigSchemas.kindOf(function.getReturnType())
                        .orElse(Kind.BYTEARRAY)
                        .code())
                : fields.get(0);
    }

    /** Pig casts the bytes that a function gives as it would those of its arguments. */
    private static Untyped casterOf(List<Named> arguments) {
        return arguments.stream()
                .map(Named::type)
                .filter(Untyped.Foreign.class::isInstance)
                .map(Untyped.class::cast)
                .findFirst()
                .orElse(Untyped.DYNAMIC);
    }

    /** The declared type is sure only where Java's own type vouches for it. */
    private static Type held(Type declared, EvalFunc<?> function, Untyped untyped) {
        Optional<Kind> sure = PigSchemas.kindOf(function.getReturnType());
        if (declared instanceof Untyped) {
            return untyped;
        }
        if (sure.equals(Optional.of(declared.kind()))) {
            return Loose.settled(declared);
        }
        return declared instanceof Loose ? declared : new Loose(declared);
    }

    /** A call with one bag and otherwise constants takes the bag's rows as they come, so that a group need not fit in memory. */
    private Expression call(
            Origin origin, FunctionSetup setup, EvalFunc<?> function, List<Named> arguments, Type result) {
        List<Expression> values = arguments.stream().map(Named::value).toList();
        List<Expression> variable = values.stream()
                .filter(value -> !(value instanceof Expression.Constant))
                .toList();
        if (variable.size() == 1
                && variable.get(0).type() instanceof BagType bag
                && !function.needEndOfAllInputProcessing()) {
            List<Object> constants = values.stream()
                    .map(value -> value instanceof Expression.Constant constant ? constant.value() : null)
                    .toList();
            BagCall code = BagCall.of(
                    frontend,
                    setup,
                    function,
                    new BagReducers.Shape(constants, values.indexOf(variable.get(0)), bag.schema(), result));
            return new Expression.Fold(
                    Bags.rows(origin, variable.get(0)), Reduction.CALL, code, Bags.mayBeNull(variable.get(0)), result);
        }
        Expression tuple = Constructors.tuple(arguments);
        return new Expression.Call(
                name,
                new RowCall(
                        frontend,
                        setup,
                        ((TupleType) tuple.type()).schema(),
                        result,
                        function.needEndOfAllInputProcessing()),
                List.of(tuple),
                result);
    }
}
