package org.lamina.mdx.function;

import org.lamina.mdx.bind.FunctionTable;

/** Makes the table of all functions. */
public final class Functions {
    private Functions() {}

    public static FunctionTable table() {
        FunctionTable table = new FunctionTable();
        Arithmetic.define(table);
        Conditions.define(table);
        Choices.define(table);
        ScalarCalls.define(table);
        Metadata.define(table);
        Navigation.define(table);
        Relatives.define(table);
        Periods.define(table);
        Constructors.define(table);
        SetAlgebra.define(table);
        Positions.define(table);
        Filters.define(table);
        Emptiness.define(table);
        Ordering.define(table);
        Ranking.define(table);
        Drilling.define(table);
        Totals.define(table);
        Statistics.define(table);
        CashFlows.define(table);
        TextConversions.define(table);
        ParameterFunctions.define(table);
        return table;
    }
}
