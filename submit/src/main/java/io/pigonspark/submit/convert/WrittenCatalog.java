package io.pigonspark.submit.convert;

import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.Location;
import io.pigonspark.parser.syntax.Operator;
import io.pigonspark.parser.syntax.StreamCommand;
import io.pigonspark.planner.analysis.Catalog;
import io.pigonspark.planner.analysis.Named;
import io.pigonspark.planner.plan.Bags;
import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.plan.Expressions;
import io.pigonspark.planner.plan.Origin;
import io.pigonspark.planner.plan.Program;
import io.pigonspark.planner.plan.Reduction;
import io.pigonspark.planner.plan.Relation;
import io.pigonspark.planner.plan.Source;
import io.pigonspark.planner.types.BagType;
import io.pigonspark.planner.types.Field;
import io.pigonspark.planner.types.Schema;
import io.pigonspark.planner.types.TypeText;
import io.pigonspark.spark.SparkCatalog;
import io.pigonspark.spark.function.Builtins;
import io.pigonspark.spark.lowering.BagCode;
import io.pigonspark.spark.lowering.FunctionCode;
import io.pigonspark.submit.runtime.ColumnHelpers;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The real functions and formats, with a note of how the script has named each. */
final class WrittenCatalog implements Catalog {
    private static final String METHOD = "INVOKE";

    private final SparkCatalog real;
    private final Symbols symbols;
    private final Notes notes;
    private final Function<Location, Location> readable;

    /** What is known of a script's LOADs and STREAMs, by what the plan has for them. */
    record Notes(
            IdentityHashMap<Source, Operator.Load> loads,
            IdentityHashMap<Program, StreamCommand> programs,
            TypeText types) {}

    /** {@code readable} gives the place at which a location's schema can be seen now. */
    WrittenCatalog(SparkCatalog real, Symbols symbols, Notes notes, Function<Location, Location> readable) {
        this.real = real;
        this.symbols = symbols;
        this.notes = notes;
        this.readable = readable;
    }

    static boolean isMethod(FunctionSpec function) {
        return function.name().equals(METHOD);
    }

    @Override
    public PigFunction function(FunctionSpec spec) {
        return noting(spec, real.function(symbols.real(spec)));
    }

    @Override
    public PigFunction method(Span span, @Nullable String className, String method) {
        return noting(
                new FunctionSpec(span, METHOD, List.of(Objects.toString(className, ""), method)),
                real.method(span, className, method));
    }

    @Override
    public Optional<String> setting(String key) {
        return real.setting(key);
    }

    @Override
    public Source source(Location location, @Nullable FunctionSpec loader, Schema declared) {
        Source source = real.source(readable.apply(location), loader == null ? null : symbols.real(loader), declared);
        notes.loads.put(source, new Operator.Load(location.span(), location, loader, List.of()));
        return source;
    }

    @Override
    public Source afterJob(Operator.Native job, Relation input, @Nullable FunctionSpec storer, Source output) {
        throw Converter.refusal(job.span(), "MAPREDUCE");
    }

    @Override
    public Program program(Span span, StreamCommand command) {
        Program program = real.program(span, command.withSerializers(symbols::real));
        notes.programs.put(program, command);
        return program;
    }

    @Override
    public Expression.Implementation partitioner(Span span, String className) {
        return real.partitioner(span, className);
    }

    private PigFunction noting(FunctionSpec spec, PigFunction function) {
        return new PigFunction() {
            @Override
            public Named bind(Origin origin, Span call, List<Named> arguments) {
                Named result = function.bind(origin, call, arguments);
                return new Named(
                        written(spec, origin, arguments, result.value()),
                        result.name(),
                        result.spread(),
                        result.presumed());
            }

            @Override
            public boolean defaultsToRow() {
                return function.defaultsToRow();
            }
        };
    }

    /** A built-in that is made of nested operators and of the few calls that have helpers stays as it is. */
    private static Expression written(FunctionSpec spec, Origin origin, List<Named> given, Expression meaning) {
        Set<Expression> inArguments = Collections.newSetFromMap(new IdentityHashMap<>());
        given.forEach(argument -> inArguments.addAll(Expressions.parts(argument.value())));
        List<Expression> own = Expressions.parts(meaning).stream()
                .filter(part -> !inArguments.contains(part))
                .toList();
        boolean isUsers = Expressions.callsUsers(own);
        if (!isUsers
                && own.stream()
                        .allMatch(part -> !(part instanceof Expression.Call call) || PlainCalls.isInternal(call))) {
            return meaning;
        }
        List<Named> arguments =
                isUsers || isMethod(spec) ? given : Builtins.cast(Catalog.shortName(spec), spec.span(), given);
        Schema fields = Schema.of(arguments.stream()
                .map(argument -> new Field(
                        argument.spread() ? ColumnHelpers.SPREAD : isUsers ? argument.name() : null, argument.type()))
                .toList());
        boolean wantsEnd = Expressions.implementations(own)
                .anyMatch(code -> code instanceof FunctionCode function && function.wantsEndOfInput());
        WrittenCall call = new WrittenCall(spec, fields, Expressions.isRepeatable(own), isUsers, wantsEnd);
        List<Expression> values = arguments.stream().map(Named::value).toList();
        Optional<BagCode> ofBag = Expressions.implementations(own)
                .filter(BagCode.class::isInstance)
                .map(BagCode.class::cast)
                .findFirst();
        Optional<Expression> bag =
                values.stream().filter(value -> value.type() instanceof BagType).findFirst();
        if (ofBag.isPresent()
                && bag.isPresent()
                && values.stream()
                                .filter(value -> !(value instanceof Expression.Constant))
                                .count()
                        == 1) {
            return new Expression.Fold(
                    Bags.rows(origin, bag.get()),
                    Reduction.CALL,
                    new WrittenBagCall(call, values, ofBag.get(), false),
                    Bags.mayBeNull(bag.get()),
                    meaning.type());
        }
        return new Expression.Call(spec.name(), call, values, meaning.type());
    }
}
