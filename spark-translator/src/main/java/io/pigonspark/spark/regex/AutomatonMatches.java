package io.pigonspark.spark.regex;

import dk.brics.automaton.RegExp;
import dk.brics.automaton.RunAutomaton;
import io.pigonspark.spark.kernel.Kernel;
import io.pigonspark.spark.value.Texts;
import java.util.regex.Pattern;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * MATCHES with a constant pattern that has none of Java's own constructs. Pig gives it to the library dk.brics.automaton,
 * for which a dot is any UTF-16 unit, line breaks too, {@code \t} is a t, and double quotes enclose plain text.
 */
public final class AutomatonMatches extends Kernel {
    private static final Pattern ESCAPE = Pattern.compile("\\\\(.)", Pattern.DOTALL);
    private static final String JAVAS_ESCAPES = "0123456789aexucQwWdDsSpPbBAGzZ";
    private static final Pattern JAVAS_OWN =
            Pattern.compile("&&|[?*+}][?+]|[$^]|\\(\\?|\\[[^]]*\\[.*]", Pattern.DOTALL);

    private final String pattern;
    private transient @Nullable RunAutomaton automaton;

    public AutomatonMatches(String pattern) {
        this.pattern = pattern;
    }

    public static boolean suits(String pattern) {
        if (ESCAPE.matcher(pattern).results().anyMatch(escape -> JAVAS_ESCAPES.contains(escape.group(1)))
                || JAVAS_OWN.matcher(ESCAPE.matcher(pattern).replaceAll("x")).find()) {
            return false;
        }
        try {
            parsed(pattern);
            return true;
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    private static RegExp parsed(String pattern) {
        return new RegExp(pattern, RegExp.NONE);
    }

    public @Nullable Boolean invoke(@Nullable UTF8String text) {
        if (text == null) {
            return null;
        }
        if (automaton == null) {
            automaton = new RunAutomaton(parsed(pattern).toAutomaton(), true);
        }
        int state = automaton.getInitialState();
        for (int i = 0; i < text.numBytes() && state >= 0; i++) {
            int next = Texts.byteAt(text, i);
            if (next < 0) {
                return automaton.run(text.toString());
            }
            state = automaton.step(state, (char) next);
        }
        return state >= 0 && automaton.isAccept(state);
    }
}
