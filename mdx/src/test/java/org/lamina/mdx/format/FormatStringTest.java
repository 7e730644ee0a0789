package org.lamina.mdx.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.NumberFormat;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormatStringTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '\'', textBlock = """
            ''                  | 1234.5678  | 1,234.568
            ''                  | -1200      | -1,200
            General Number      | 0          | 0
            Standard            | 1234.567   | 1,235
            Standard            | -0.256     | 0
            currency            | -0.256     | ($0.26)
            Currency            | -0.004     | $0.00
            Fixed               | 1234.567   | 1235
            Percent             | -0.256     | -25.60%
            Scientific          | 0          | 0.00e+00
            Yes/No              | -0.0001    | Yes
            On/Off              | 0          | Off
            00000.00            | -0.256     | -00000.26
            '#.##'              | 0          | .
            '#,#'               | 0          | ''
            .00                 | 12.5       | 12.50
            0.0###              | 7          | 7.0
            0.00                | 2.675      | 2.68
            '#,##0.0'           | -999999.99 | -1,000,000.0
            0,000               | 3          | 0,003
            '#,##,##0'          | 12345678   | 1,23,45,678
            '#,##0,'            | -45678     | -46
            0.00,,\\M           | 1234567    | 1.23M
            $0.0                | -1.25      | -$1.3
            0.0\\%              | 2.5        | 2.5%
            '0 "a;0"'           | 2          | 2 a;0
            Rs. 0.0             | 2          | Rs. 2.0
            (###) ###-####      | 5551234567 | (555) 123-4567
            0.0;(0.0);\\z       | -1.26      | (1.3)
            0.0;(0.0);\\z       | -0.04      | z
            0.0;(0.0);\\z       | 0.04       | 0.0
            0.0;;0              | -0.256     | -0.3
            0;0;none            | 0          | none
            0.00E+00            | 9999.9     | 1.00E+04
            0.0e-0              | -0.256     | -2.6e-1
            00.0e+00            | 1234567    | 12.3e+05
            @                   | 1234.5     | 1,234.5
            yyyy-mm-dd hh:nn    | 37659.75   | 2003-02-07 18:00
            yyyy                | 1e12       | 1,000,000,000,000
            """)
    void formatsNumbersAlikeAsDoublesAndDecimals(String format, BigDecimal value, String expected) {
        FormatString compiled = FormatString.compile(format);
        assertThat(compiled.format(value)).isEqualTo(expected);
        assertThat(compiled.format(value.doubleValue())).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                         | 2/7/03, 2:07:09 PM
            Long Date                  | Friday, February 07, 2003
            Medium Date                | 07-Feb-03
            Short Time                 | 14:07
            yyyy-MM-dd HH:mm:ss        | 2003-02-07 14:07:09
            ddd w ww y "Q"q            | Fri 6 6 38 Q1
            h:m am/pm, m/d             | 2:7 pm, 2/7
            mm:ss A/P                  | 07:09 P
            ddddd ttttt                | 2/7/03 14:07:09
            0.00                       | 37659.59
            """)
    void formatsTimestamps(String format, String expected) {
        assertThat(FormatString.compile(format).format(LocalDateTime.of(2003, 2, 7, 14, 7, 9)))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            '#,##0'     | Mix  | Mix
            >           | Mix  | MIX
            <           | MIX  | mix
            (@@@@@)     | Mix  | (  Mix)
            !(@@@@@)    | Mix  | (Mix  )
            (&&&&&)     | Mix  | (Mix)
            @-@         | Mix  | M-ix
            @;"blank"   | ''   | blank
            """)
    void formatsText(String format, String value, String expected) {
        assertThat(FormatString.compile(format).format(value)).isEqualTo(expected);
    }

    @Test
    void putsTheSignInsideMarkup() {
        assertThat(FormatString.compile("|0.0|style=red").format(-0.256)).isEqualTo("|-0.3|style=red");
    }

    @Test
    void breaksTiesInTheGeneralFormatAsNumberFormatDoes() {
        NumberFormat reference = NumberFormat.getInstance(Locale.US);
        for (long units = 240_896_005; units < 240_899_000; units += 10) {
            BigDecimal tie = BigDecimal.valueOf(units, 4);
            assertThat(FormatString.compile("").format(tie)).isEqualTo(reference.format(tie.doubleValue()));
        }
    }

    @Test
    void showsNullOnlyThroughItsSection() {
        assertThat(FormatString.compile("0;(0);0;\\n\\/\\a").format(null)).isEqualTo("n/a");
        assertThat(FormatString.compile("0;(0)").format(null)).isEmpty();
    }

    @Test
    void keepsLiteralsAroundInfinity() {
        assertThat(FormatString.compile("Currency").format(Double.NEGATIVE_INFINITY))
                .isEqualTo("($Infinity)");
        assertThat(FormatString.compile("0.0%").format(Double.NEGATIVE_INFINITY))
                .isEqualTo("-Infinity%");
        assertThat(FormatString.compile("0.0").format(Double.NaN)).isEqualTo("NaN");
    }

    @Test
    void keepsDigitsThatNoDoubleHolds() {
        FormatString format = FormatString.compile("#,##0.00");
        assertThat(format.format(new BigDecimal("12345678901234567890.125")))
                .isEqualTo("12,345,678,901,234,567,890.13");
        assertThat(format.format(new BigDecimal("0.124999999999999999999"))).isEqualTo("0.12");
        assertThat(format.format(Long.valueOf(Long.MAX_VALUE))).isEqualTo("9,223,372,036,854,775,807.00");
    }

    @ParameterizedTest
    @ValueSource(strings = {"#,##0.00", "0.0%", "000", "#,##0.0###"})
    void agreesWithDecimalFormatOnRandomNumbers(String pattern) {
        DecimalFormat reference = new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.US));
        reference.setRoundingMode(RoundingMode.HALF_UP);
        FormatString format = FormatString.compile(pattern);
        Random random = new Random(1);
        for (int i = 0; i < 5_000; i++) {
            BigDecimal value = BigDecimal.valueOf(random.nextLong(1L << random.nextInt(1, 48)), random.nextInt(7));
            assertThat(format.format(value)).isEqualTo(reference.format(value));
            assertThat(format.format(value.doubleValue())).isEqualTo(reference.format(value));
        }
    }

    @Test
    void acceptsAnyTextAsAFormat() {
        String alphabet = "00##,,..;;%eE+-\"\\@&<!dmyhs/ ";
        List<Object> values = List.of(0.0, -0.5, 1e300, 4.9e-324, 12345L, "", "text", LocalDate.of(2024, 2, 29));
        Random random = new Random(2);
        for (int i = 0; i < 5_000; i++) {
            String format = random.ints(random.nextInt(10), 0, alphabet.length())
                    .mapToObj(index -> alphabet.substring(index, index + 1))
                    .collect(Collectors.joining());
            FormatString compiled = FormatString.compile(format);
            assertThatCode(() -> values.forEach(compiled::format)).as(format).doesNotThrowAnyException();
        }
    }
}
