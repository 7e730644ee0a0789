package org.lamina.mdx.scalar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.common.base.Splitter;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lamina.model.error.LaminaException;

/** Expected values are those of the functions' definitions in Visual Basic and Excel. */
class ScalarFunctionsTest {
    private static final LocalDateTime NOW = LocalDateTime.of(2024, 2, 29, 14, 37, 7);
    private static final List<ScalarFunction> FUNCTIONS = ScalarFunctions.all();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Abs           | -3.5                        | 3.5
            Acosh         | 10                          | 2.993222846
            Asinh         | -0.5                        | -0.481211825
            Atanh         | 0.5                         | 0.549306144
            Int           | -2.2                        | -3
            Int           | 1e12                        | 1e12
            Fix           | -2.7                        | -2
            Round         | -2.5                        | -2
            Round         | 1.005;2                     | 1.01
            Round         | 1234.5;-2                   | 1200
            Mod           | -7;3                        | 2
            Mod           | 7;-3                        | -2
            InverseNormal | 0.975                       | 1.959963985
            CInt          | 2.5                         | 2
            CInt          | "3.5"                       | 4
            CDbl          | " 1,234.5"                  | 1234.5
            Val           | " 1 2.5e1x"                 | 125
            Val           | "&HFF"                      | 255
            Val           | "none"                      | 0
            InStr         | "banana";"an"               | 2
            InStr         | 3;"banana";"an"             | 4
            InStr         | 1;"TITLE";"it";1            | 2
            InStr         | 9;"banana";""               | 0
            InStrRev      | "banana";"a";3              | 2
            StrComp       | "a";"c"                     | -1
            StrComp       | "i";"I";1                   | 0
            DateDiff      | "m";"2003-01-31";"2003-02-01"       | 1
            DateDiff      | "q";"2003-12-31";"2003-03-31"       | -3
            DateDiff      | "ww";"2024-03-02";"2024-03-03"      | 1
            DateDiff      | "ww";"2024-03-02";"2024-03-03";2    | 0
            DateDiff      | "w";"2024-03-02";"2024-03-15"       | 1
            DateDiff      | "h";"1:59";"2:00"           | 1
            DatePart      | "ww";"2005-01-01";2;2       | 53
            Weekday       | "2003-02-17";2              | 1
            FV            | 0.01;12;-100;-500;1         | 1844.345319399
            PV            | 0;24;-100                   | 2400
            Pmt           | 0.01;24;5000                | -235.367361116
            NPer          | 0.01;-200;5000;100;1        | 29.076968642
            IPmt          | 0.01;3;24;5000              | -46.274116042
            Rate          | 48;-200;8000                | 0.007701472
            Rate          | 10;-100;1000                | 0
            DDB           | 2400;300;10;2               | 384
            DDB           | 2400;300;10;10              | 22.1225472
            SYD           | 30000;7500;10;1             | 4090.909090909
            """)
    void computesNumbers(String name, String arguments, double expected) {
        assertThat(((Number) call(name, parse(arguments))).doubleValue()).isCloseTo(expected, within(1e-9));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            UCase          | "title"                        | TITLE
            Mid            | "warehouse";8;9                | se
            Right          | "coffee";20                    | coffee
            Replace        | "a-b-c-d";"-";"+";1;2          | a+b+c-d
            Replace        | "aXbx";"x";"-";1;-1;1          | a-b-
            Str            | 12                             | ' 12'
            Hex            | -1                             | FFFFFFFF
            CBool          | "False"                        | false
            IsDate         | "2023-02-29"                   | false
            IsDate         | ""                             | false
            CDate          | "October 19, 1962 4:35:47 PM"  | 1962-10-19T16:35:47
            CDate          | "7/1/1997 16:05"               | 1997-07-01T16:05
            CDate          | "1997-07-01T10:00:01"          | 1997-07-01T10:00:01
            CDate          | 37659.75                       | 2003-02-07T18:00
            DateSerial     | 2003;14;0                      | 2004-01-31T00:00
            DateAdd        | "m";1;"2004-01-31"             | 2004-02-29T00:00
            DateAdd        | "h";-1.5;"2004-01-31"          | 2004-01-30T22:30
            WeekdayName    | 1;0;2                          | Monday
            MonthName      | 1;1                            | Jan
            Format         | 0.256;"0.0%"                   | 25.6%
            FormatCurrency | -0.5;1;0;-1                    | ($.5)
            FormatPercent  | 12.5;1                         | 1,250.0%
            FormatDateTime | "2003-02-17";1                 | February 17, 2003
            CurrentDateString | "yyyy-mm-dd"                | 2024-02-29
            """)
    void computesOtherValues(String name, String arguments, String expected) {
        assertThat(call(name, parse(arguments))).hasToString(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Left    | "abc";-1                  | argument 2 must be 0 or more, not -1
            Space   | 1e9                       | must be from 0 to 1000000
            CByte   | 300                       | 300 is not from 0 to 255
            CInt    | 1e30                      | out of range
            CDbl    | "1,5"                     | '''1,5'' is not a number'
            CDate   | "7/1/97"                  | is not a date
            Mod     | 7;0                       | the divisor is zero
            DateAdd | "x";1;"2004-01-31"        | none of the intervals
            DateAdd | "yyyy";1e15;"2004-01-31"  | out of range
            Rate    | 10;100;100                | no rate
            """)
    void namesWhatIsWrongWithAnArgument(String name, String arguments, String message) {
        assertThatThrownBy(() -> call(name, parse(arguments)))
                .isInstanceOf(LaminaException.class)
                .hasMessageStartingWith(name)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void thePrincipalInAllPaymentsRepaysTheLoan(boolean due) {
        double repaid = IntStream.rangeClosed(1, 24)
                .mapToDouble(period -> (Double) call("PPmt", 0.01, period, 24, 5000, 0, due))
                .sum();
        assertThat(repaid).isCloseTo(-5000, within(1e-8));
    }

    @Test
    void findsTheRateThatAPaymentWasComputedFrom() {
        Random random = new Random(1);
        for (int i = 0; i < 500; i++) {
            double rate = random.nextDouble(-0.01, 0.2);
            int periods = random.nextInt(2, 361);
            boolean due = random.nextBoolean();
            Object payment = call("Pmt", rate, periods, 1000, 0, due);
            assertThat((Double) call("Rate", periods, payment, 1000, 0, due)).isCloseTo(rate, within(1e-9));
        }
    }

    @Test
    void keepsDecimalsExactAndPassesNullOn() {
        assertThat(call("Round", new BigDecimal("12345678901234567.895"), 2))
                .isEqualTo(new BigDecimal("12345678901234567.90"));
        assertThat(call("Power", null, 2)).isNull();
        assertThat(call("Len", (Object) null)).isEqualTo(0L);
    }

    private static Object[] parse(String arguments) {
        return Splitter.on(';')
                .splitToStream(arguments)
                .map(text ->
                        text.startsWith("\"") ? text.substring(1, text.length() - 1) : (Object) Double.valueOf(text))
                .toArray();
    }

    private static Object call(String name, Object... arguments) {
        return FUNCTIONS.stream()
                .filter(function -> function.name().equals(name))
                .filter(function -> arguments.length >= function.required()
                        && arguments.length <= function.parameters().size())
                .findFirst()
                .orElseThrow()
                .apply(Arrays.asList(arguments), NOW, true);
    }
}
