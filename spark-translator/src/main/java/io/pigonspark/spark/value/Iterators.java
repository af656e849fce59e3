package io.pigonspark.spark.value;

import java.util.Collections;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Function;

/** What Java's iterators lack. */
public final class Iterators {
    private Iterators() {}

    /** Each element is converted as it is asked for, so the source may reuse its object. */
    public static <A, B> Iterator<B> mapped(Iterator<A> source, Function<A, B> conversion) {
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return source.hasNext();
            }

            @Override
            public B next() {
                return conversion.apply(source.next());
            }
        };
    }

    public static <T, R> Iterator<R> flatMapped(Iterator<T> outer, Function<T, Iterator<R>> inner) {
        return new Iterator<>() {
            private Iterator<R> current = Collections.emptyIterator();

            @Override
            public boolean hasNext() {
                while (!current.hasNext() && outer.hasNext()) {
                    current = inner.apply(outer.next());
                }
                return current.hasNext();
            }

            @Override
            public R next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return current.next();
            }
        };
    }

    public static <T> Iterator<T> first(Iterator<T> source, int count) {
        return new Iterator<>() {
            private int given;

            @Override
            public boolean hasNext() {
                return given < count && source.hasNext();
            }

            @Override
            public T next() {
                given++;
                return source.next();
            }
        };
    }
}
