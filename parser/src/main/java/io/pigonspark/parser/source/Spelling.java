package io.pigonspark.parser.source;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToIntFunction;

/** Finds what a misspelt name was meant to be. */
public final class Spelling {
    private Spelling() {}

    /** A "did you mean" hint, if one candidate is near enough. */
    public static Optional<String> suggest(String written, Collection<String> candidates) {
        ToIntFunction<String> distance =
                name -> distance(written.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT));
        return candidates.stream()
                .filter(name -> distance.applyAsInt(name) <= (written.length() + 1) / 3)
                .min(Comparator.comparingInt(distance))
                .map(name -> "did you mean `" + name + "`?"
                        + (name.equalsIgnoreCase(written) ? " Letter case counts in names" : ""));
    }

    /** Edits between two words, where a swap of neighbours is one edit. */
    private static int distance(String a, String b) {
        int[][] edits = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int replace = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                edits[i][j] = Math.min(replace, 1 + Math.min(edits[i - 1][j], edits[i][j - 1]));
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[a.length()][b.length()];
    }
}
