package io.pigonspark.spark.compare;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/** Sums up the rows that only one side has: as they are, or by key and column. */
record Differences(RowSyntax syntax, Rules rules, List<Integer> key, List<String> names) implements Serializable {
    private static final Tally.Kind ONLY_LEFT = new Tally.Kind(-3, "only in the left");
    private static final Tally.Kind ONLY_RIGHT = new Tally.Kind(-2, "only in the right");
    private static final Tally.Kind REPEATED =
            new Tally.Kind(-1, "without a partner, under a key that has several such");
    private static final int LONGEST_SAMPLE = 300;

    /** No key has this character. */
    private static final String TOLERATED = "\u0203";

    /** The rows of one key that have no partner: their number on each side, and one of them. */
    @DefaultSerializer(JavaSerializer.class)
    private record Group(long left, long right, String ofLeft, String ofRight) implements Serializable {
        static Group of(String row, long surplus) {
            return surplus > 0 ? new Group(surplus, 0, row, "") : new Group(0, -surplus, "", row);
        }

        Group plus(Group other) {
            return new Group(
                    left + other.left,
                    right + other.right,
                    ObjectUtils.max(ofLeft, other.ofLeft),
                    ObjectUtils.max(ofRight, other.ofRight));
        }
    }

    Tally of(JavaRDD<Unpaired.Surplus> surplus) {
        if (key.isEmpty()) {
            return surplus.treeAggregate(
                    new Tally(rules.samples()),
                    (tally, row) -> row.row() == null
                            ? tally.tolerate(row.count())
                            : count(tally, Group.of(row.row(), row.count())),
                    Tally::merge);
        }
        return surplus.mapToPair(row -> new Tuple2<>(
                        row.row() == null ? TOLERATED : keyOf(row.row()),
                        Group.of(Objects.toString(row.row(), ""), row.count())))
                .reduceByKey(Group::plus)
                .treeAggregate(
                        new Tally(rules.samples()),
                        (tally, rows) ->
                                rows._1().equals(TOLERATED) ? tally.tolerate(rows._2().left) : count(tally, rows._2()),
                        Tally::merge);
    }

    private String keyOf(String row) {
        List<Value> fields = syntax.parse(row).parts();
        return key.stream()
                .map(column -> column < fields.size() ? fields.get(column).canonical() : "")
                .collect(Collectors.joining(String.valueOf(syntax.delimiter())));
    }

    private Tally count(Tally tally, Group rows) {
        if (rows.left == 0 || rows.right == 0) {
            return tally.add(
                    rows.left > 0 ? ONLY_LEFT : ONLY_RIGHT,
                    rows.left + rows.right,
                    List.of(cut(rows.ofLeft + rows.ofRight)));
        }
        String shownKey = "key " + cut(keyOf(rows.ofLeft));
        if (rows.left > 1 || rows.right > 1) {
            return tally.add(
                    REPEATED,
                    rows.left + rows.right,
                    List.of(shownKey + ": " + rows.left + " left, " + rows.right + " right"));
        }
        Value left = syntax.parse(rows.ofLeft);
        Value right = syntax.parse(rows.ofRight);
        if (!left.text().equals(right.text())) {
            tally.add(
                    new Tally.Kind(-4, "in another place"),
                    1,
                    List.of(shownKey + ": " + StringUtils.chop(left.text()) + " -> " + StringUtils.chop(right.text())));
        }
        for (int i = 0; i < Math.max(left.parts().size(), right.parts().size()); i++) {
            if (i >= Math.min(left.parts().size(), right.parts().size())
                    || !left.parts().get(i).isCloseTo(right.parts().get(i), rules.tolerance())) {
                String column =
                        "$" + i + (i < names.size() && !names.get(i).isEmpty() ? " (" + names.get(i) + ")" : "");
                tally.add(
                        new Tally.Kind(i, "with another value in " + column),
                        1,
                        List.of(shownKey + ": " + shown(left, i) + " -> " + shown(right, i)));
            }
        }
        return tally;
    }

    private static String shown(Value row, int column) {
        String text = column < row.parts().size() ? row.parts().get(column).canonical() : "(no such field)";
        return text.isEmpty() ? "(null)" : cut(text);
    }

    private static String cut(String text) {
        return StringUtils.abbreviate(text, LONGEST_SAMPLE);
    }
}
