package io.pigonspark.submit.notebook;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pigonspark.submit.html.Html;
import java.io.IOException;
import java.io.PrintStream;
import java.io.Writer;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.output.WriterOutputStream;
import org.slf4j.LoggerFactory;

/** What statements show, on its way to Python, which asks for one event at a time. A slow reader holds the writer up. */
final class Outputs {
    private static final int MOST_WAITING = 64;

    /** A browser cannot show much more in one cell. */
    private static final int MOST_CHARACTERS = 200_000;

    private static final Html STYLE = new Html(
            "<style>.pig table{margin:0 0 .3em}.pig.pig th,.pig.pig td{text-align:left;vertical-align:top;white-space:pre-wrap}"
                    + ".pig.pig .number{text-align:right}.pig .dim{opacity:.65;font-weight:normal;font-size:90%}.pig td table{font-size:90%;border:1px solid #8884}"
                    + ".pig.pig td th,.pig.pig td td{padding:.1em .5em}.pig td th .dim{display:none}.pig.pig pre{margin:0}</style>");

    private final BlockingQueue<Map<String, Object>> events = new ArrayBlockingQueue<>(MOST_WAITING);

    void add(Map<String, Object> event) {
        for (boolean added = false; !added; ) {
            try {
                events.put(event);
                added = true;
            } catch (InterruptedException e) {
                // The reader goes on to the end of a cancelled run, and must get there.
                LoggerFactory.getLogger(Outputs.class).debug("interrupted", e);
            }
        }
    }

    Optional<Map<String, Object>> next(long millis) throws InterruptedException {
        return Optional.ofNullable(events.poll(millis, TimeUnit.MILLISECONDS));
    }

    /** The classes keep Jupyter from setting the text between two dollar signs as mathematics. */
    void show(String text, Html html) {
        add(Map.of(
                "kind",
                "html",
                "text",
                text,
                "html",
                Html.of(
                                "<div class='pig tex2jax_ignore mathjax_ignore' style='overflow-x:auto'>%s%s</div>",
                                STYLE, html)
                        .markup()));
    }

    PrintStream text(String kind) {
        return text(kind, Long.MAX_VALUE);
    }

    /** Standard output for a cell, which says where it stops. */
    PrintStream cutText() {
        return text("out", MOST_CHARACTERS);
    }

    @SuppressWarnings("deprecation") // Spark 3.5 may have a commons-io without the builder.
    private PrintStream text(String kind, long most) {
        Writer sender = new Writer() {
            private final StringBuilder waiting = new StringBuilder();
            private long written;

            @Override
            public void write(char[] characters, int start, int length) throws IOException {
                if (written > most) {
                    throw new IOException("the cell is full");
                }
                written += length;
                waiting.append(characters, start, length).append(written > most ? "\n[The rest is cut.]\n" : "");
            }

            @Override
            public void flush() {
                if (!waiting.isEmpty()) {
                    add(Map.of("kind", kind, "text", waiting.toString()));
                    waiting.setLength(0);
                }
            }

            @Override
            public void close() {}
        };
        return new PrintStream(new WriterOutputStream(sender, UTF_8, 8192, true), true, UTF_8);
    }
}
