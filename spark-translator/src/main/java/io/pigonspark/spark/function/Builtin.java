package io.pigonspark.spark.function;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.planner.analysis.Declarations;
import io.pigonspark.planner.analysis.Named;
import io.pigonspark.planner.analysis.Overloads;
import io.pigonspark.planner.plan.Expression;
import io.pigonspark.planner.types.Kind;
import io.pigonspark.planner.types.Loose;
import io.pigonspark.planner.types.ScalarType;
import io.pigonspark.planner.types.Type;
import io.pigonspark.planner.types.Untyped;
import io.pigonspark.spark.kernel.AsDeclared;
import io.pigonspark.spark.kernel.Kernel;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One built-in function: its signatures, what a call means, and examples that the tests run and the manual shows. */
public final class Builtin {
    private final String name;
    private final String summary;
    private final List<Form> forms = new ArrayList<>();
    private final List<Example> examples = new ArrayList<>();
    private final List<String> classNames = new ArrayList<>();
    private Predicate<List<Named>> isPigs = arguments -> false;
    private boolean nullOnWrongType;
    private @Nullable Kind presumed;

    /** An expression, and its value as DUMP prints it. */
    public record Example(String expression, String printed) {}

    /** With no signature, a form takes any arguments as they are. */
    private record Form(Overloads.@Nullable Signature signature, Function<Invocation, Named> meaning) {}

    /** The signatures of a form that is being declared. */
    final class Takes {
        private final List<Overloads.Signature> signatures = new ArrayList<>();

        Takes or(Kind... parameters) {
            signatures.add(new Overloads.Signature(List.of(parameters), false));
            return this;
        }

        Builtin named(Function<Invocation, Named> meaning) {
            signatures.forEach(signature -> forms.add(new Form(signature, meaning)));
            return Builtin.this;
        }

        Builtin means(Function<Invocation, Expression> meaning) {
            return named(call -> new Named(meaning.apply(call)));
        }

        Builtin runs(Type result, Supplier<Kernel> kernel) {
            return means(call -> call.run(result, kernel));
        }
    }

    private Builtin(String name, String summary) {
        this.name = name;
        this.summary = summary;
    }

    static Builtin builtin(String name, String summary) {
        return new Builtin(name, summary);
    }

    Takes takes(Kind... parameters) {
        return new Takes().or(parameters);
    }

    /** The last parameter may be given any number of times. */
    Takes takesRepeated(Kind... parameters) {
        Takes takes = new Takes();
        takes.signatures.add(new Overloads.Signature(List.of(parameters), true));
        return takes;
    }

    Builtin takesAnything(Function<Invocation, Named> meaning) {
        forms.add(new Form(null, meaning));
        return this;
    }

    /** The classes that Pig has for single types, which scripts can also call by name. */
    Builtin alsoNamed(String... names) {
        classNames.addAll(List.of(names));
        return this;
    }

    /** What Pig's class of this name declares, before it has chosen one for the arguments' types. */
    Builtin presumed(Kind kind) {
        presumed = kind;
        return this;
    }

    /** Leaves calls with such arguments to Pig's own class, for only run time tells what they mean. */
    Builtin leavingToPig(Predicate<List<Named>> arguments) {
        isPigs = arguments;
        return this;
    }

    /** Pig's class catches the failure of an argument that has not its declared type. Where it crashes, we cast. */
    Builtin nullOnWrongType() {
        nullOnWrongType = true;
        return this;
    }

    boolean isLeftToPig(List<Named> arguments) {
        return isPigs.test(arguments);
    }

    Builtin example(String expression, String printed) {
        examples.add(new Example(expression, printed));
        return this;
    }

    public String name() {
        return name;
    }

    public String summary() {
        return summary;
    }

    public List<String> otherNames() {
        return List.copyOf(classNames);
    }

    public List<Example> examples() {
        return List.copyOf(examples);
    }

    public List<Overloads.Signature> signatures() {
        return forms.stream().map(Form::signature).filter(Objects::nonNull).toList();
    }

    Named bind(String calledAs, Invocation call) {
        Named result = meaning(call);
        return presumed != null && calledAs.equals(name) ? result.presuming(presumed) : result;
    }

    private Named meaning(Invocation call) {
        if (signatures().isEmpty()) {
            return forms.get(0).meaning.apply(call);
        }
        Form form = forms.get(choose(call.span(), call.arguments()));
        List<Named> given = call.arguments().stream()
                .map(argument -> asDeclared(call, argument))
                .toList();
        return form.meaning.apply(
                new Invocation(name, call.origin(), call.span(), call.options(), cast(call.span(), given)));
    }

    private boolean isChecked(Named argument) {
        return nullOnWrongType && argument.type() instanceof Loose loose && loose.declared() instanceof ScalarType;
    }

    private Named asDeclared(Invocation call, Named argument) {
        Type type = Loose.settled(argument.type());
        return isChecked(argument)
                ? new Named(
                        call.with(argument.value()).run(type, () -> new AsDeclared(name, type.kind())), argument.name())
                : argument;
    }

    /** The arguments, cast to the signature that fits, but for those whose own type the call still checks. */
    List<Named> cast(Span call, List<Named> given) {
        if (signatures().isEmpty()) {
            return given;
        }
        Overloads.Signature signature = signatures().get(choose(call, given));
        List<Named> arguments = new ArrayList<>();
        for (Named argument : given) {
            Kind kind = signature.parameter(arguments.size());
            Type type = Loose.settled(argument.type()) instanceof Untyped untyped
                    ? Declarations.implied(kind, untyped)
                    : kind.isComplex() ? Loose.settled(argument.type()) : ScalarType.of(kind);
            arguments.add(
                    isChecked(argument) ? argument : new Named(argument.value().castTo(type), argument.name()));
        }
        return arguments;
    }

    private int choose(Span call, List<Named> arguments) {
        if (arguments.stream().anyMatch(Named::spread)) {
            throw new ScriptError(
                    ErrorCode.TYPE,
                    call,
                    name + " cannot take all fields of a relation without a schema",
                    "name each by its position, as in $0");
        }
        return Overloads.choose(
                name,
                call,
                signatures(),
                arguments.stream().map(argument -> argument.type().kind()).toList());
    }
}
