package io.pigonspark.submit.shell;

import io.pigonspark.parser.Lexeme;
import org.jline.reader.LineReader;
import org.jline.reader.impl.DefaultHighlighter;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.AttributedStyle;

/** Highlights Pig Latin in the terminal's own eight colours, which suit its background. */
final class Colours extends DefaultHighlighter {
    @Override
    public AttributedString highlight(LineReader editor, String text) {
        if (editor.getSearchTerm() != null || editor.getRegionActive() == LineReader.RegionType.CHAR) {
            return super.highlight(editor, text);
        }
        AttributedStringBuilder line = new AttributedStringBuilder().tabs(4);
        int copied = 0;
        for (Lexeme lexeme : Lexeme.allOf(text)) {
            line.append(text, copied, lexeme.start());
            line.styled(style(lexeme.kind()), text.substring(lexeme.start(), lexeme.end()));
            copied = lexeme.end();
        }
        return line.append(text, copied, text.length()).toAttributedString();
    }

    private static AttributedStyle style(Lexeme.Kind kind) {
        AttributedStyle plain = AttributedStyle.DEFAULT;
        return switch (kind) {
            case KEYWORD -> plain.bold().foreground(AttributedStyle.BLUE);
            case STRING -> plain.foreground(AttributedStyle.GREEN);
            case NUMBER -> plain.foreground(AttributedStyle.MAGENTA);
            case COMMENT -> plain.faint();
            case PARAMETER -> plain.foreground(AttributedStyle.YELLOW);
            case FUNCTION -> plain.foreground(AttributedStyle.CYAN);
        };
    }
}
