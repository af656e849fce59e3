package io.pigonspark.submit.assess;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Works out which script feeds which, from the paths that they write and read. */
final class Lineage {
    private static final Pattern OPEN = Pattern.compile("\\$\\{[^}]*}|\\{[^}]*}|\\[[^]]*]|[*?]");

    private Lineage() {}

    record Link(Assessment from, Assessment to, String path) {}

    /** One name in a path. A glob or an unknown parameter gives it a pattern. */
    private record Segment(String text, @Nullable Pattern pattern) {
        static Segment of(String text) {
            return new Segment(text, OPEN.matcher(text).find() ? Pattern.compile(regex(text)) : null);
        }

        private static String regex(String text) {
            StringBuilder regex = new StringBuilder();
            int done = 0;
            for (Matcher open = OPEN.matcher(text); open.find(); done = open.end()) {
                regex.append(Pattern.quote(text.substring(done, open.start())))
                        .append(
                                switch (open.group().charAt(0)) {
                                    // A parameter is taken for a date or a number, and not for any name at all.
                                    case '$' -> "\\d[\\d_-]*";
                                    case '{' ->
                                        Stream.of(StringUtils.strip(open.group(), "{}")
                                                        .split(",", -1))
                                                .map(Segment::regex)
                                                .collect(Collectors.joining("|", "(?:", ")"));
                                    case '*' -> ".*";
                                    default -> ".";
                                });
            }
            return regex + Pattern.quote(text.substring(done));
        }

        boolean mayBe(Segment other) {
            return pattern == null
                    ? (other.pattern == null
                            ? text.equals(other.text)
                            : other.pattern.matcher(text).matches())
                    : pattern.matcher(
                                    other.pattern == null
                                            ? other.text
                                            : OPEN.matcher(other.text).replaceAll("0"))
                            .matches();
        }
    }

    private record Place(Assessment script, String path, List<Segment> segments) {
        Place(Assessment script, String path) {
            this(
                    script,
                    path,
                    Stream.of(path.replaceFirst("^\\w+://[^/]*(?=/)", "").split("/+"))
                            .filter(name -> !name.equals("."))
                            .map(Segment::of)
                            .toList());
        }

        /** One lies in the other, and more than parameters say so. */
        boolean overlaps(Place other) {
            boolean sharesName = false;
            for (int i = 0; i < Math.min(segments.size(), other.segments.size()); i++) {
                Segment mine = segments.get(i);
                Segment theirs = other.segments.get(i);
                if (!mine.mayBe(theirs) && !(mine.pattern != null && theirs.pattern != null && theirs.mayBe(mine))) {
                    return false;
                }
                sharesName = sharesName || (isNamed(mine) && isNamed(theirs));
            }
            return sharesName;
        }

        private static boolean isNamed(Segment segment) {
            return !segment.text.isEmpty() && (segment.pattern == null || !segment.text.matches("(\\$\\{[^}]*}|\\*)+"));
        }
    }

    static List<Link> of(List<Assessment> scripts) {
        List<Place> outputs = scripts.stream()
                .flatMap(script -> script.writes.stream().map(path -> new Place(script, path)))
                .toList();
        return scripts.parallelStream()
                .flatMap(script -> script.reads.stream().map(path -> new Place(script, path)))
                .flatMap(input -> outputs.stream()
                        .filter(output -> !output.script.equals(input.script) && output.overlaps(input))
                        .map(output -> new Link(output.script, input.script, output.path)))
                .distinct()
                .toList();
    }
}
