package io.pigonspark.submit.html;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Draws a graph as SVG, in rows from its sources down. */
public final class FlowChart {
    private static final int BOX_WIDTH = 250;
    private static final int BOX_HEIGHT = 44;
    private static final int GAP = 24;
    private static final int ROW_HEIGHT = BOX_HEIGHT + 32;
    private static final int LONGEST_LINE = 36;

    private final List<Box> boxes = new ArrayList<>();

    /** What a box stands for. The colours hold on a light page and on a dark one. */
    public enum Tone {
        DATA("#e3eefb", "#3d76b8"),
        STEP("#f5f5f2", "#8a8a85"),
        GOOD("#e2f3e4", "#3b8a4a"),
        DOUBTFUL("#fdf1d6", "#b98514"),
        BAD("#fbe3e1", "#c0453b");

        private final String fill;
        private final String stroke;

        Tone(String fill, String stroke) {
            this.fill = fill;
            this.stroke = stroke;
        }
    }

    /** A box, or with no tone the place at which an arrow passes through a row. */
    public static final class Box {
        private final String title;
        private final String detail;
        private final @Nullable Tone tone;
        private final List<Box> inputs = new ArrayList<>();
        private int row;
        private double centre;

        private Box(String title, String detail, @Nullable Tone tone) {
            this.title = title;
            this.detail = detail;
            this.tone = tone;
        }

        private int width() {
            return tone == null ? 0 : BOX_WIDTH;
        }

        private int top() {
            return row * ROW_HEIGHT + 1;
        }
    }

    /** Its inputs have been added already, so the graph has no cycle. */
    public Box add(String title, String detail, Tone tone, Collection<Box> inputs) {
        Box box = new Box(title, detail, tone);
        box.inputs.addAll(new LinkedHashSet<>(inputs));
        box.row = inputs.stream().mapToInt(input -> input.row + 1).max().orElse(0);
        boxes.add(box);
        return box;
    }

    public Html draw() {
        lowerSources();
        routeLongArrows();
        boxes.stream()
                .collect(Collectors.groupingBy(box -> box.row, TreeMap::new, Collectors.toList()))
                .values()
                .forEach(FlowChart::place);
        double left = boxes.stream()
                .mapToDouble(box -> box.centre - box.width() / 2.0)
                .min()
                .orElse(0);
        boxes.forEach(box -> box.centre = Math.rint(box.centre - left + 2));
        int width = (int) boxes.stream()
                .mapToDouble(box -> box.centre + box.width() / 2.0 + 2)
                .max()
                .orElse(0);
        int height =
                boxes.stream().mapToInt(box -> box.top() + BOX_HEIGHT + 2).max().orElse(0);
        return Html.of(
                "<svg xmlns='http://www.w3.org/2000/svg' role='img' width='%s' height='%s' style='max-width:none' font-family='sans-serif'>%s%s</svg>",
                width,
                height,
                boxes.stream()
                        .flatMap(box -> box.inputs.stream().map(input -> arrow(input, box)))
                        .collect(Html.joining()),
                boxes.stream().map(FlowChart::shape).collect(Html.joining()));
    }

    /** A source stands just above its first reader. */
    private void lowerSources() {
        Map<Box, Integer> firstReader = new HashMap<>();
        boxes.forEach(box -> box.inputs.forEach(input -> firstReader.merge(input, box.row, Math::min)));
        boxes.stream()
                .filter(box -> box.inputs.isEmpty())
                .forEach(source -> source.row = firstReader.getOrDefault(source, 1) - 1);
    }

    /** The arrows from one box share their way past the rows between. */
    private void routeLongArrows() {
        Map<Box, Box> onward = new HashMap<>();
        for (Box box : List.copyOf(boxes)) {
            box.inputs.replaceAll(input -> {
                Box last = input;
                while (last.row < box.row - 1) {
                    last = onward.computeIfAbsent(last, this::passage);
                }
                return last;
            });
        }
    }

    private Box passage(Box from) {
        Box passage = new Box("", "", null);
        passage.row = from.row + 1;
        passage.inputs.add(from);
        boxes.add(passage);
        return passage;
    }

    /** Each box goes beneath its inputs, as far as its neighbours let it. */
    private static void place(List<Box> row) {
        ToDoubleFunction<Box> wanted = box ->
                box.inputs.stream().mapToDouble(input -> input.centre).average().orElse(Double.MAX_VALUE);
        double edge = Double.NEGATIVE_INFINITY;
        for (Box box : row.stream().sorted(Comparator.comparingDouble(wanted)).toList()) {
            box.centre = Math.max(box.inputs.isEmpty() ? 0 : wanted.applyAsDouble(box), edge + box.width() / 2.0);
            edge = box.centre + box.width() / 2.0 + GAP;
        }
        double pushed = row.stream()
                .filter(box -> !box.inputs.isEmpty())
                .mapToDouble(box -> box.centre - wanted.applyAsDouble(box))
                .average()
                .orElse(0);
        row.forEach(box -> box.centre -= pushed);
    }

    private static Html arrow(Box from, Box to) {
        int start = from.top() + BOX_HEIGHT;
        int end = to.top() - (to.tone == null ? 0 : 6);
        int middle = (start + end) / 2;
        Html line = Html.of(
                "<path d='M%s %sC%s %s %s %s %s %sv%s' fill='none' stroke='#8a8a85' stroke-width='1.5'/>",
                from.centre,
                start,
                from.centre,
                middle,
                to.centre,
                middle,
                to.centre,
                end,
                to.tone == null ? BOX_HEIGHT : 0);
        return to.tone == null
                ? line
                : Html.of("%s<path d='M%s %sl-4 -7h8z' fill='#8a8a85'/>", line, to.centre, to.top());
    }

    private static Html shape(Box box) {
        return box.tone == null
                ? Html.NOTHING
                : Html.of(
                        "<g transform='translate(%s %s)' fill='#222'><title>%s\n%s</title><rect width='%s' height='%s' rx='6' fill='%s' stroke='%s'/>"
                                + "<text x='8' y='18' font-size='12' font-weight='bold'>%s</text><text x='8' y='35' font-size='10.5' font-family='monospace'>%s</text></g>",
                        box.centre - BOX_WIDTH / 2.0,
                        box.top(),
                        box.title,
                        box.detail,
                        BOX_WIDTH,
                        BOX_HEIGHT,
                        box.tone.fill,
                        box.tone.stroke,
                        StringUtils.abbreviateMiddle(box.title, "\u2026", LONGEST_LINE - 4),
                        StringUtils.abbreviate(box.detail.replaceAll("\\s+", " "), "\u2026", LONGEST_LINE));
    }
}
