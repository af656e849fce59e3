package io.pigonspark.spark.compare;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.collections4.iterators.PeekingIterator;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import scala.Tuple2;

/** Takes out of the rows that only one side has those that have a partner within the tolerance. */
final class CloseRows {
    private CloseRows() {}

    /** Rows that can be partners are sorted next to each other. */
    private record Position(String skeleton, double measure) implements Serializable, Comparable<Position> {
        @Override
        public int compareTo(Position other) {
            int order = skeleton.compareTo(other.skeleton);
            return order != 0 ? order : Double.compare(measure, other.measure);
        }
    }

    private static final class BySkeleton extends HashPartitioner {
        BySkeleton(int partitions) {
            super(partitions);
        }

        @Override
        public int getPartition(Object key) {
            return super.getPartition(((Position) key).skeleton);
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof BySkeleton && super.equals(other);
        }

        @Override
        public int hashCode() {
            return super.hashCode() + 1;
        }
    }

    /** Each row comes with how many more times the left has it than the right. */
    static JavaPairRDD<String, Long> without(JavaPairRDD<String, Long> surplus, RowSyntax syntax, Tolerance tolerance) {
        return surplus.mapToPair(row -> {
                    Value fields = syntax.parse(row._1());
                    return new Tuple2<>(
                            new Position(
                                    fields.skeleton(),
                                    fields.measures().findFirst().orElse(0)),
                            row);
                })
                .repartitionAndSortWithinPartitions(new BySkeleton(surplus.getNumPartitions()))
                .mapPartitions(sorted -> runs(new PeekingIterator<>(sorted), tolerance))
                .flatMapToPair(run -> unpaired(run, syntax, tolerance));
    }

    private static Iterator<List<Tuple2<String, Long>>> runs(
            PeekingIterator<Tuple2<Position, Tuple2<String, Long>>> sorted, Tolerance tolerance) {
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return sorted.hasNext();
            }

            @Override
            public List<Tuple2<String, Long>> next() {
                List<Tuple2<String, Long>> run = new ArrayList<>();
                Position last;
                do {
                    last = sorted.peek()._1();
                    run.add(sorted.next()._2());
                } while (sorted.hasNext()
                        && sorted.peek()._1().skeleton.equals(last.skeleton)
                        && !tolerance.separates(last.measure, sorted.peek()._1().measure, last.skeleton.length()));
                return run;
            }
        };
    }

    private static Iterator<Tuple2<String, Long>> unpaired(
            List<Tuple2<String, Long>> run, RowSyntax syntax, Tolerance tolerance) {
        if (run.size() == 1) {
            return run.iterator();
        }
        List<Pairing.Entry> entries = run.stream()
                .map(row -> new Pairing.Entry(syntax.parse(row._1()), row._2()))
                .toList();
        Pairing.unpaired(entries, tolerance);
        return IntStream.range(0, run.size())
                .mapToObj(i -> new Tuple2<>(run.get(i)._1(), entries.get(i).surplus))
                .filter(row -> row._2() != 0)
                .iterator();
    }
}
