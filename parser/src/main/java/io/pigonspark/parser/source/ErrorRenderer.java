package io.pigonspark.parser.source;

/** Prints an error as a compiler does: place, message, the source line with a caret, and what to do. */
public final class ErrorRenderer {
    /** Characters shown on each side of the fault. Generated scripts have very long lines. */
    private static final int CONTEXT = 100;

    private ErrorRenderer() {}

    public static String render(String severity, ScriptError error) {
        StringBuilder out = new StringBuilder();
        Span span = error.span();
        out.append(span == null ? "" : span + ": ")
                .append(severity)
                .append(": ")
                .append(Secrets.masked(error.getMessage()))
                .append('\n');
        if (span != null) {
            quote(span, out);
            for (Span call = span.macroCall(); call != null; call = call.macroCall()) {
                out.append(call).append(": in the macro called here\n");
                quote(call, out);
            }
        }
        if (error.hint() != null) {
            out.append("hint: ").append(error.hint()).append('\n');
        }
        return out.toString();
    }

    private static void quote(Span span, StringBuilder out) {
        String text = Secrets.masked(span.file().text());
        int from = Math.max(span.file().lineStart(span.start()), span.start() - CONTEXT);
        int to = span.start();
        while (to < text.length() && to < span.start() + CONTEXT && "\r\n".indexOf(text.charAt(to)) < 0) {
            to++;
        }
        String number = String.valueOf(span.line());
        out.append("  ").append(number).append(" | ").append(text, from, to).append('\n');
        out.append("  ").append(" ".repeat(number.length())).append(" | ");
        out.append(text.substring(from, span.start()).replaceAll("[^\t]", " "));
        out.append("^".repeat(Math.max(1, text.codePointCount(span.start(), Math.min(span.end(), to)))))
                .append('\n');
    }
}
