package org.lamina.benchmarks.random;

import org.lamina.benchmarks.peer.DuckDb;

/**
 * A measure of the cube, or an aggregate function of a query.
 *
 * @param kind as a model names it
 */
record RandomMeasure(String kind, Formula argument) {
    static RandomMeasure draw(Dice dice, Formulas formulas) {
        String kind = dice.oneOf("sum", "sum", "avg", "min", "max", "count", "distinct");
        boolean anyType = kind.equals("count") || kind.equals("distinct");
        return new RandomMeasure(kind, anyType ? formulas.key() : formulas.number());
    }

    Formula sql() {
        return Formula.over(kind.equals("distinct") ? "count(DISTINCT %s)" : kind + "(%s)", argument);
    }

    String yaml() {
        return "{" + kind + ": " + DuckDb.literal(argument.inModel()) + "}";
    }
}
