package org.lamina.loader.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lamina.model.type.DataType;
import org.lamina.store.file.StoredValues;

class ConverterTest {
    private static final ZoneId ZONE = ZoneId.of("Europe/Zurich");
    private static final Map<String, DataType> TYPES = Map.of(
            "boolean",
            DataType.BOOLEAN,
            "integer",
            DataType.INTEGER,
            "bigint",
            DataType.BIGINT,
            "decimal",
            DataType.decimal(6, 2),
            "wide",
            DataType.decimal(18, 9),
            "double",
            DataType.DOUBLE,
            "date",
            DataType.DATE,
            "timestamp",
            DataType.TIMESTAMP);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            boolean   | YES                       | true
            integer   | -2147483648               | -2147483648
            integer   | 007                       | 7
            integer   | 12.0                      | 12
            bigint    | 9223372036854775807       | 9223372036854775807
            decimal   | -9999.99                  | -9999.99
            decimal   | .5                        | 0.50
            decimal   | 1.2500                    | 1.25
            decimal   | 1.5E+2                    | 150.00
            double    | 0.1                       | 0.1
            double    | -0                        | 0.0
            date      | 2024-02-29                | 2024-02-29
            date      | 2024/2/9                  | 2024-02-09
            date      | 20240209                  | 2024-02-09
            date      | 9-Feb-2024                | 2024-02-09
            date      | 2024-02-09 00:00:00       | 2024-02-09
            timestamp | 2024-02-09 13:45          | 2024-02-09T13:45
            timestamp | 2024-02-09T13:45:01.25    | 2024-02-09T13:45:01.250
            timestamp | 2024-06-30 22:30:00+00    | 2024-07-01T00:30
            """)
    void reads(String type, String text, String expected) {
        assertThat(StoredValues.decode(convert(type, text), TYPES.get(type))).hasToString(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            boolean   | maybe                | is not a boolean
            integer   | 2147483648           | out of range
            integer   | 1.5                  | not a whole number
            integer   | 1.000                | thousands separator
            integer   | N/A                  | is not a number
            integer   | -                    | is not a number
            bigint    | -9223372036854775808 | out of range
            bigint    | 1e9999               | out of range
            bigint    | 1.23457E+15          | may have been rounded
            decimal   | 10000                | out of range
            decimal   | 0.001                | never rounded
            decimal   | 1,5                  | decimal comma
            double    | NaN                  | is not a number
            double    | 1e999                | out of range
            date      | 01/02/2024           | never guessed
            date      | 2023-02-29           | that exists
            date      | 45321                | is not a date
            date      | 2024-02-09 10:00     | time of day
            timestamp | 2024-02-09 24:00:00  | that exists
            """)
    void refuses(String type, String text, String why) {
        assertThatThrownBy(() -> convert(type, text))
                .isInstanceOf(UnfitValueException.class)
                .hasMessageContaining(why);
    }

    @Test
    void theHourThatClocksRepeatKeepsItsInstantsApart() {
        assertThat(convert("timestamp", "2024-10-27 02:30:00+02:00"))
                .isNotEqualTo(convert("timestamp", "2024-10-27 02:30:00+01:00"));
    }

    @Test
    void theShortcutForBytesAgreesWithThePlainPath() {
        Random random = new Random(1);
        String alphabet = "0123456789012345678901234567890123456789.-:/ +T";
        List<String> starts = List.of(
                "1234567890123456789", "-12.50", "123456789.123456789", "2024-02-29", "2024-12-31 23:59:59.123456");
        for (int round = 0; round < 10_000; round++) {
            char[] chars = starts.get(round % starts.size()).toCharArray();
            random.ints(random.nextInt(3), 0, chars.length)
                    .forEach(at -> chars[at] = alphabet.charAt(random.nextInt(alphabet.length())));
            String text = new String(chars, 0, random.nextBoolean() ? chars.length : 1 + random.nextInt(chars.length));
            TYPES.forEach((name, type) -> assertThat(outcome(() -> convert(name, text)))
                    .as("%s as %s", text, type)
                    .isEqualTo(outcome(() -> Converter.to(type, ZONE).of(text))));
        }
    }

    /** Digits on both sides show a read past the cell. */
    private static long convert(String type, String text) {
        byte[] bytes = ("9" + text + "99999999").getBytes(StandardCharsets.UTF_8);
        return Converter.to(TYPES.get(type), ZONE).ofUtf8(bytes, 1, bytes.length - 8);
    }

    private static Object outcome(LongSupplier conversion) {
        try {
            return conversion.getAsLong();
        } catch (UnfitValueException e) {
            return e.getMessage();
        }
    }
}
