package io.pigonspark.submit.convert;

import static java.util.Objects.requireNonNull;

import io.pigonspark.parser.Parameters;
import io.pigonspark.parser.Reference;
import io.pigonspark.parser.ScriptHost;
import io.pigonspark.parser.source.ErrorCode;
import io.pigonspark.parser.source.ScriptError;
import io.pigonspark.parser.source.SourceFile;
import io.pigonspark.parser.source.Span;
import io.pigonspark.parser.syntax.FunctionSpec;
import io.pigonspark.parser.syntax.Verb;
import io.pigonspark.spark.value.NamedTypes;
import io.pigonspark.submit.convert.python.Code;
import io.pigonspark.submit.convert.python.Layout;
import io.pigonspark.submit.convert.python.Listing;
import io.pigonspark.submit.convert.python.Literals;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Keeps parameters as variables. Each value is a mark in the script that is planned, and a mark in a string or a
 * command becomes its variable. Where a value is a number by itself, an unlikely number stands for it. Anywhere else it
 * is code: its real value goes in, and its parameters are fixed.
 */
final class Symbols implements ScriptHost {
    private static final long FIRST_NUMBER = 2_147_301_000;
    private static final Pattern MARK = Pattern.compile("\uE000(\\d{1,3})\uE001|2147301(\\d{3})(?:\\.5)?");
    private static final int MOST = 1000;

    private final ScriptHost files;
    private final Parameters given;
    private final Freedom freedom;
    private final Listing listing;
    private final List<Symbol> symbols = new ArrayList<>();
    private final Map<String, Symbol> required = new HashMap<>();
    private final Set<Symbol> fixed = new HashSet<>();

    private final List<Runnable> unwritten = new ArrayList<>();

    /** Which values stay variables. A script that cannot be planned with one choice is tried with the next. */
    enum Freedom {
        TEXTS_AND_NUMBERS,
        TEXTS,
        NONE
    }

    /** {@code real} is its value now, if that is known. */
    private record Symbol(int number, String name, Code code, Optional<String> real, List<Symbol> parts) {
        String mark() {
            return "\uE000" + number + "\uE001";
        }
    }

    Symbols(ScriptHost files, Parameters given, Freedom freedom, Listing listing) {
        this.files = files;
        this.given = given;
        this.freedom = freedom;
        this.listing = listing;
    }

    @Override
    public String missing(ScriptError error) {
        String name = requireNonNull(error.span()).text().replaceAll("\\W", "");
        return required.computeIfAbsent(name, unseen -> input(name, null)).mark();
    }

    @Override
    public String declared(String name, String value, boolean isDefault) {
        if (isDefault) {

            return input(name, value).mark();
        }
        Symbol symbol = add(name, new Code.Atom(listing.variable(name)), known(value), in(value));
        unwritten.add(() -> listing.add(Layout.of(Layout.flat(symbol.code) + " = ", written(value))));
        return symbol.mark();
    }

    /** A command runs only when the converted script does. */
    @Override
    public String outputOf(String command, Span span) {
        return add("`" + command + "`", Py.pig("output_of", text(command)), Optional.empty(), in(command))
                .mark();
    }

    private Symbol input(String name, @Nullable String fallback) {
        Optional<String> real =
                given.valueOf(name).or(() -> Optional.ofNullable(fallback).flatMap(this::known));
        Symbol symbol = add(
                name,
                new Code.Atom(listing.variable(name)),
                real,
                fallback == null || given.valueOf(name).isPresent() ? List.of() : in(fallback));
        unwritten.add(() -> {
            if (fixed.contains(symbol)) {
                listing.run(Py.pig("fixed_parameter", Literals.of(name), Literals.of(real.orElseThrow())));
                listing.add(Layout.of(Layout.flat(symbol.code) + " = ", written(real.orElseThrow())));
                return;
            }
            List<Code> arguments = new ArrayList<>(List.of(Literals.of(name)));
            if (fallback != null) {
                Code value = written(fallback);
                arguments.add(Code.keyword(
                        "default", value instanceof Code.Atom ? value : new Code.Prefixed("lambda: ", value)));
            }
            listing.add(Layout.of(Layout.flat(symbol.code) + " = ", Py.pig("parameter", arguments)));
        });
        return symbol;
    }

    private Symbol add(String name, Code code, Optional<String> real, List<Symbol> parts) {
        if (symbols.size() == MOST) {
            throw new ScriptError(
                    ErrorCode.UNSUPPORTED, null, "a script with more than " + MOST + " parameters cannot be converted");
        }
        symbols.add(new Symbol(symbols.size(), name, code, real, parts));
        return symbols.get(symbols.size() - 1);
    }

    @Override
    public String pasted(String value, Reference reference) {
        if (in(value).isEmpty()) {
            return value;
        }
        Optional<String> real = known(value);
        Optional<Verb> command = reference.command();
        if (freedom != Freedom.NONE && (reference.isQuoted() || command.isPresent())) {
            boolean namesCode = command.filter(
                            Set.of(Verb.DUMP, Verb.DESCRIBE, Verb.EXPLAIN, Verb.ILLUSTRATE)::contains)
                    .isPresent();
            // A command reads no escapes, and takes a value with spaces for several words.
            boolean isText = real.map(text -> command.isEmpty()
                            ? Parameters.asText(text).isPresent()
                            : text.matches(reference.isQuoted() ? "[^'\\\\]*" : "[^'\\\\;\\s]+"))
                    .orElse(true);
            if (isText && !namesCode) {
                return value;
            }
        } else if (freedom == Freedom.TEXTS_AND_NUMBERS
                && reference.standsAlone()
                && MARK.matcher(value).matches()) {
            Symbol symbol = in(value).get(0);
            // Without a value it is taken for an int, which the converted script checks.
            String number = real.orElse("1");
            if (number.matches("-?\\d{1,9}|-?\\d*\\.\\d+")) {

                return (FIRST_NUMBER + symbol.number) + (number.contains(".") ? ".5" : "");
            }
        }
        return fix(value, reference.place());
    }

    /** The real text, on which the converted script then depends. */
    String fix(String value, Span place) {
        in(value).forEach(symbol -> fix(symbol, place));
        return known(value).orElseThrow();
    }

    private void fix(Symbol symbol, Span place) {
        symbol.parts.forEach(part -> fix(part, place));
        if (symbol.real.isEmpty()) {
            throw new ScriptError(
                    ErrorCode.PARAMETER,
                    place,
                    "this is code, which is fixed at conversion, but "
                            + (symbol.name.startsWith("`")
                                    ? "it comes from a command"
                                    : "`" + symbol.name + "` has no value"),
                    symbol.name.startsWith("`")
                            ? "make it a %default, and give its value with -p"
                            : "pass -p " + symbol.name + "=VALUE");
        }
        fixed.add(symbol);
    }

    boolean hasAny() {
        return !symbols.isEmpty();
    }

    FunctionSpec real(FunctionSpec spec) {
        return new FunctionSpec(
                spec.span(),
                spec.name(),
                spec.arguments().stream().map(this::real).toList());
    }

    /** Writes the assignments that have come since the last call. Only at the end is it known which are fixed. */
    List<Runnable> takeAssignments() {
        List<Runnable> taken = List.copyOf(unwritten);
        unwritten.clear();
        return taken;
    }

    /** A string of the script with the values that it has now. An unknown one keeps its name. */
    String real(String text) {
        return MARK.matcher(text)
                .replaceAll(mark -> Matcher.quoteReplacement(symbol(mark)
                        .map(symbol -> symbol.real
                                .map(value -> Parameters.asText(value).orElse(value))
                                .orElse("_" + NamedTypes.identifier(symbol.name) + "_"))
                        .orElse(mark.group())));
    }

    boolean isConstant(String text) {
        return in(text).isEmpty();
    }

    /** A string of the script. */
    Code text(String text) {
        return template(text, UnaryOperator.identity());
    }

    /** A number of the script, which may stand for a parameter. */
    Code number(Number value) {
        boolean isWhole = value instanceof Integer || value instanceof Long;
        String digits = isWhole
                ? Long.toString(Math.abs(value.longValue()))
                : Double.isFinite(value.doubleValue())
                        ? BigDecimal.valueOf(Math.abs(value.doubleValue())).toPlainString()
                        : "";
        if (!MARK.matcher(digits).matches() || in(digits).isEmpty()) {
            return isWhole ? Literals.of(value.longValue()) : Literals.of(value.doubleValue());
        }
        Code number = Py.pig(isWhole ? "as_int" : "as_double", in(digits).get(0).code);
        return value.doubleValue() < 0 ? number.prefixed("-") : number;
    }

    /** A value as its %declare has it, which reads as a string does. */
    private Code written(String value) {
        return template(value, part -> Parameters.asText(part).orElse(part));
    }

    private Code template(String text, UnaryOperator<String> reading) {
        List<String> texts = new ArrayList<>();
        List<Code> variables = new ArrayList<>();
        int copied = 0;
        for (Matcher mark = MARK.matcher(text); mark.find(); ) {
            Optional<Symbol> symbol = symbol(mark);
            if (symbol.isPresent()) {
                texts.add(reading.apply(text.substring(copied, mark.start())));
                variables.add(symbol.get().code);
                copied = mark.end();
            }
        }
        texts.add(reading.apply(text.substring(copied)));
        if (variables.isEmpty()) {
            return Literals.of(texts.get(0));
        }
        return variables.size() == 1 && String.join("", texts).isEmpty()
                ? variables.get(0)
                : Literals.formatted(texts, variables.stream().map(Layout::flat).toList());
    }

    private Optional<String> known(String value) {
        return in(value).stream().allMatch(symbol -> symbol.real.isPresent())
                ? Optional.of(MARK.matcher(value)
                        .replaceAll(mark -> Matcher.quoteReplacement(
                                symbol(mark).flatMap(Symbol::real).orElse(mark.group()))))
                : Optional.empty();
    }

    private List<Symbol> in(String text) {
        return MARK.matcher(text)
                .results()
                .flatMap(mark -> symbol(mark).stream())
                .toList();
    }

    private Optional<Symbol> symbol(MatchResult mark) {
        int number = Integer.parseInt(mark.group(mark.group(1) != null ? 1 : 2));
        return number < symbols.size() && (mark.group(1) != null || freedom == Freedom.TEXTS_AND_NUMBERS)
                ? Optional.of(symbols.get(number))
                : Optional.empty();
    }

    @Override
    public SourceFile imported(String path, Span span) {
        return files.imported(fix(path, span), span);
    }

    @Override
    public void warn(ScriptError notice) {
        files.warn(notice);
    }
}
