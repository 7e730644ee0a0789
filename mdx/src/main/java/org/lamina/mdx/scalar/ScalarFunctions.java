package org.lamina.mdx.scalar;

import java.util.List;
import java.util.stream.Stream;

/** The table of all scalar functions. */
public final class ScalarFunctions {
    private ScalarFunctions() {}

    public static List<ScalarFunction> all() {
        return Stream.of(
                        MathFunctions.all(),
                        ConversionFunctions.all(),
                        TextFunctions.all(),
                        FormatFunctions.all(),
                        DateFunctions.all(),
                        FinancialFunctions.all())
                .flatMap(List::stream)
                .toList();
    }
}
