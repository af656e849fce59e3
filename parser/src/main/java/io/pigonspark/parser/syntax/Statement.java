package io.pigonspark.parser.syntax;

import io.pigonspark.parser.source.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One statement of a script. Macros and imports are expanded before any is seen. */
public sealed interface Statement {
    Span span();

    <R> R accept(Visitor<R> visitor);

    interface Visitor<R> {
        R assign(Assign assign);

        R store(Store store);

        R split(Split split);

        R assertion(Assert assertion);

        R defineFunction(DefineFunction defineFunction);

        R defineCommand(DefineCommand defineCommand);

        R command(Command command);
    }

    /** {@code alias = operator}; the alias is null after {@code =>}. */
    record Assign(Span span, @Nullable String alias, Operator operator) implements Statement {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.assign(this);
        }
    }

    record Store(
            Span span,
            Operator input,
            Location location,
            @Nullable FunctionSpec storer) implements Statement {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.store(this);
        }
    }

    record Split(
            Span span,
            Operator input,
            List<Branch> branches,
            @Nullable Otherwise otherwise) implements Statement {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.split(this);
        }
    }

    record Assert(
            Span span,
            Operator input,
            Term condition,
            @Nullable String message) implements Statement {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.assertion(this);
        }
    }

    record DefineFunction(Span span, String name, FunctionSpec function) implements Statement {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.defineFunction(this);
        }
    }

    record DefineCommand(Span span, String name, StreamCommand command) implements Statement {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.defineCommand(this);
        }
    }

    record Command(Span span, Verb verb, List<Word> words) implements Statement {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.command(this);
        }
    }

    record Branch(String alias, Term condition) {}

    record Otherwise(String alias, boolean takesNulls) {}

    /** An argument of a shell command, without its quotes. */
    record Word(Span span, String text) {}
}
