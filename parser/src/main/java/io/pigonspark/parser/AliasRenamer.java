package io.pigonspark.parser;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gives a macro's own aliases the names that Pig gives them, {@code macro_NAME_ALIAS_N}, which schemas show. */
final class AliasRenamer {
    private final @Nullable AliasRenamer caller;
    private final String macro;
    private final int expansion;
    private final Set<String> passedIn;
    private final Set<String> seen = new HashSet<>();

    /** Outside any macro, nothing is renamed. */
    AliasRenamer() {
        this(null, "", 0, Set.of());
    }

    AliasRenamer(@Nullable AliasRenamer caller, String macro, int expansion, Set<String> passedIn) {
        this.caller = caller;
        this.macro = macro;
        this.expansion = expansion;
        this.passedIn = passedIn;
    }

    String relation(String alias) {
        if (caller == null) {
            return alias;
        }
        seen.add(alias);
        return caller.relation(passedIn.contains(alias) ? alias : "macro_" + macro + "_" + alias + "_" + expansion);
    }

    /** A field's name, in which any part may be a relation's. */
    String field(String name) {
        return Arrays.stream(name.split("::")).map(this::part).collect(Collectors.joining("::"));
    }

    private String part(String name) {
        if (caller == null) {
            return name;
        }
        if (passedIn.contains(name)) {
            return caller.part(name);
        }
        return seen.contains(name) ? relation(name) : name;
    }
}
