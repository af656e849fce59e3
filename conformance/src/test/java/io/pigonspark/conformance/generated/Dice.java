package io.pigonspark.conformance.generated;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/** The choices of one script, and its fresh names. */
final class Dice {
    private final Random random;
    private final boolean withOwnCode;
    private int names;

    Dice(long seed) {
        // Random's first values are nearly the same for neighbouring seeds.
        random = new Random(new SplittableRandom(seed).nextLong());
        withOwnCode = percent(40);
    }

    int between(int least, int most) {
        return random.nextInt(least, most + 1);
    }

    boolean percent(int chance) {
        return random.nextInt(100) < chance;
    }

    /** Whether to use a macro or a class of the user's here, in a script that has such. */
    boolean ownCode(int chance) {
        return withOwnCode && percent(chance);
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    String pick(String... choices) {
        return pick(List.of(choices));
    }

    /** At least one of the choices, if there is any, in a random order. */
    <T> List<T> some(List<T> choices, int most) {
        List<T> shuffled = new ArrayList<>(choices);
        Collections.shuffle(shuffled, random);
        return List.copyOf(shuffled.subList(0, Math.min(between(1, most), shuffled.size())));
    }

    String name(String prefix) {
        return prefix + ++names;
    }
}
