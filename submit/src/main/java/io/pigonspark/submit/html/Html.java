package io.pigonspark.submit.html;

import java.util.Locale;
import java.util.stream.Collector;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;

/** Markup, in which whatever came from a user is text. */
public record Html(String markup) {
    public static final Html NOTHING = new Html("");

    /** Fills each {@code %s} of a template of ours. A value that is not markup already is escaped. */
    public static Html of(String template, Object... values) {
        return new Html(String.format(
                Locale.ROOT, template, Stream.of(values).map(Html::markupOf).toArray()));
    }

    public static Collector<Html, ?, Html> joining(String separator) {
        return Collectors.mapping(Html::markup, Collectors.collectingAndThen(Collectors.joining(separator), Html::new));
    }

    public static Collector<Html, ?, Html> joining() {
        return joining("");
    }

    private static String markupOf(Object value) {

        return value instanceof Html html
                ? html.markup
                : StringEscapeUtils.escapeXml10(value.toString().replaceAll("[\\p{Cc}&&[^\t\n]]", "\uFFFD"));
    }
}
