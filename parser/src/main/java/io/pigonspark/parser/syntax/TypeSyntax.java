package io.pigonspark.parser.syntax;

import io.pigonspark.parser.source.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A type as written.
 *
 * @param keyword its name in lower case: {@code int}, {@code tuple}, {@code bag}, {@code map}, ...
 * @param innerName the name given to a bag's tuple
 * @param members a tuple's or bag's fields, or a map's one value; empty where none are declared
 */
public record TypeSyntax(String keyword, @Nullable String innerName, List<Member> members) {
    public TypeSyntax {
        members = List.copyOf(members);
    }

    /** One field of an AS clause or of a complex type. */
    public record Member(
            Span span, @Nullable String name, @Nullable TypeSyntax type) {}
}
