package io.pigonspark.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the cases of CSV, Avro and the like cannot pin: our own messages, and the manual. */
class RecordFormatsIT {
    private static Case read(String name) throws IOException {
        return Case.read(Product.ROOT.resolve("conformance/cases/formats/" + name + ".case"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            avro-cut-short                   | lost at 1 damaged place, such as 'the file ends inside a block' in file:$PWD/cut.avro
            piggybank-avro-bad-file          | cannot read file:$PWD/bad.avro: the block at byte
            piggybank-avro-ignore-bad-files  | records were lost at 1 damaged place
            avro-missing-field               | cannot read file:$PWD/v1.avro: it has no field `z`
            avro-unknown-symbol              | cannot write 'GREEN' to `colour`, which is one of [RED, BLUE]
            avro-null-in-a-required-field    | cannot write null to `count`, which is int
            avro-int-as-long                 | cannot write the int '1' to `x`, which is long
            csvexcel-multiline-corners       | 1 record could not be read and gave no row, such as '7,"never closed'
            multistorage-key-with-colon      | cannot name a folder after the key '12:30'
            """)
    void aFaultIsNamedWithItsFileOrValue(String name, String message) throws IOException {
        Product.clean();
        read(name).layOut(Product.WORK);
        String messages = Product.run("-x", "local", "script.pig").err();
        assertTrue(messages.contains(message), messages);
    }

    @Test
    void theManualShowsTheExampleAndWhatPigPrints() throws IOException {
        Case example = read("example-of-the-manual");
        String manual = Files.readString(Product.ROOT.resolve("docs/formats.md"));
        example.files().forEach((name, text) -> assertTrue(manual.contains(new String(text, UTF_8)), name));
        Product.clean();
        example.layOut(Product.WORK);
        Product.Run run = Product.run("-x", "local", "script.pig");
        assertEquals(0, run.exit(), run.err());
        assertTrue(manual.contains("```\n" + run.out() + "```"), run.out());
    }
}
