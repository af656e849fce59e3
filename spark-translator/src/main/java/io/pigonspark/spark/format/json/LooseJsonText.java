package io.pigonspark.spark.format.json;

import io.pigonspark.spark.value.DecimalText;
import io.pigonspark.spark.value.MapBuilder;
import java.util.HexFormat;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Prints what {@link LooseJson} parsed as elephant-bird does: without spaces, and with keys in a HashMap's order. */
final class LooseJsonText {
    private final StringBuilder out = new StringBuilder();

    private LooseJsonText() {}

    static UTF8String of(Object value) {
        LooseJsonText text = new LooseJsonText();
        text.add(value);
        return UTF8String.fromString(text.out.toString());
    }

    private void add(@Nullable Object value) {
        if (value instanceof ArrayData object) {
            addAll('{', MapBuilder.inHashOrder(object), '}');
        } else if (value instanceof InternalRow entry) {
            add(entry.getUTF8String(0));
            out.append(':');
            add(LooseJson.valueOf(entry));
        } else if (value instanceof List<?> array) {
            addAll('[', array, ']');
        } else if (value instanceof UTF8String text) {
            addString(text.toString());
        } else {
            out.append(value instanceof Double number ? (number.isInfinite() ? null : DecimalText.of(number)) : value);
        }
    }

    private void addAll(char opening, List<?> members, char closing) {
        out.append(opening);
        for (int i = 0; i < members.size(); i++) {
            out.append(i == 0 ? "" : ",");
            add(members.get(i));
        }
        out.append(closing);
    }

    private void addString(String text) {
        out.append('"');
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            int escape = LooseJson.ESCAPED.indexOf(next);
            if (escape >= 0) {
                out.append('\\').append(LooseJson.ESCAPES.charAt(escape));
            } else if (Character.isISOControl(next) || (next >= 0x2000 && next <= 0x20FF)) {
                out.append("\\u").append(HexFormat.of().withUpperCase().toHexDigits(next));
            } else {
                out.append(next);
            }
        }
        out.append('"');
    }
}
