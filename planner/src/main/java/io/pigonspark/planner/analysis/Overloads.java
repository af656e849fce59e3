package io.pigonspark.planner.analysis;

import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.Span;
import io.pigonspark.planner.types.Kind;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Picks among a function's signatures as Pig does. */
public final class Overloads {
    private static final int NO_FIT = -1;

    private Overloads() {}

    /** The kinds of a function's parameters. If {@code repeats}, the last may be given any number of times. */
    public record Signature(List<Kind> parameters, boolean repeats) {
        public Kind parameter(int index) {
            return parameters.get(Math.min(index, parameters.size() - 1));
        }

        @Override
        public String toString() {
            return list(parameters, repeats ? ", ..." : "");
        }
    }

    /** The index of the signature that fits best. */
    public static int choose(String function, Span call, List<Signature> signatures, List<Kind> arguments) {
        List<Signature> fitting = signatures.stream()
                .filter(signature -> cost(signature, arguments) != NO_FIT)
                .sorted(Comparator.comparingInt(signature -> cost(signature, arguments)))
                .toList();
        for (Signature signature : fitting) {
            if (IntStream.range(0, arguments.size()).allMatch(i -> signature.parameter(i) == arguments.get(i))) {
                return signatures.indexOf(signature);
            }
        }
        String takes =
                "it takes " + signatures.stream().map(Signature::toString).collect(Collectors.joining(" or "));
        if (fitting.isEmpty()) {
            boolean lacksGroup = arguments.size() == 1
                    && signatures.stream().allMatch(signature -> signature.parameters.equals(List.of(Kind.BAG)));
            throw new ScriptError(
                    ErrorCode.TYPE,
                    call,
                    function + " cannot take " + list(arguments, ""),
                    lacksGroup
                            ? "it takes a bag: GROUP the relation first, as in FOREACH (GROUP a ALL) GENERATE "
                                    + function + "(a.field)"
                            : takes);
        }
        if (isAmbiguous(fitting, arguments)) {
            throw new ScriptError(
                    ErrorCode.TYPE,
                    call,
                    function + list(arguments, "") + " is ambiguous",
                    "cast the arguments: " + takes);
        }
        return signatures.indexOf(fitting.get(0));
    }

    private static boolean isAmbiguous(List<Signature> fitting, List<Kind> arguments) {
        Signature best = fitting.get(0);
        if (fitting.size() > 1 && cost(best, arguments) == cost(fitting.get(1), arguments)) {
            return true;
        }
        // Once some number must be widened, Pig also wants every candidate to agree on the untyped arguments.
        return cost(best, arguments) > 0
                && IntStream.range(0, arguments.size())
                        .anyMatch(i -> arguments.get(i) == Kind.BYTEARRAY
                                && fitting.stream().anyMatch(other -> other.parameter(i) != best.parameter(i)));
    }

    /** Steps of widening times the number of casts. An untyped argument fits anything for free. */
    private static int cost(Signature signature, List<Kind> arguments) {
        int declared = signature.parameters.size();
        if (signature.repeats ? arguments.size() < declared : arguments.size() != declared) {
            return NO_FIT;
        }
        int steps = 0;
        int casts = 0;
        for (int i = 0; i < arguments.size(); i++) {
            Kind from = arguments.get(i);
            Kind to = signature.parameter(i);
            if (from != to && from != Kind.BYTEARRAY) {
                if (!to.isNumber() || from.compareTo(to) > 0) {
                    return NO_FIT;
                }
                steps += EnumSet.range(from, to).size() - 1;
                casts++;
            }
        }
        return steps * casts;
    }

    private static String list(List<Kind> kinds, String ending) {
        return kinds.stream().map(Kind::toString).collect(Collectors.joining(", ", "(", ending + ")"));
    }
}
