package org.lamina.benchmarks.random;

import java.util.List;
import java.util.function.Predicate;

/** Draws row expressions that mean the same to Lamina and to DuckDB. */
final class Formulas {
    private final Dice dice;
    private final List<Attribute> attributes;

    /** There has to be an attribute of each type. */
    Formulas(Dice dice, List<Attribute> attributes) {
        this.dice = dice;
        this.attributes = attributes;
    }

    Formula column() {
        return Formula.of("%s", dice.oneOf(attributes));
    }

    /** Something to add up. */
    Formula number() {
        return switch (dice.between(0, 11)) {
            case 0 -> Formula.over("%s * %s", column(ColumnType.MONEY), column(ColumnType.SMALL, ColumnType.RATE));
            case 1 -> Formula.over("%s * (1 - %s)", column(ColumnType.MONEY), column(ColumnType.RATE));
            case 2 -> Formula.over("%s " + dice.oneOf("+", "-") + " %s", modest(), modest());
            case 3 -> Formula.over("CASE WHEN %s THEN %s END", comparison(), modest());
            case 4 -> Formula.over("CASE WHEN %s THEN %s ELSE 0 END", comparison(), modest());
            case 5 ->
                Formula.over(
                        dice.oneOf("COALESCE(%s, 1)", "ABS(%s)", "NULLIF(%s, 0)", "ROUND(%s, 1)", "FLOOR(%s)"),
                        modest());
            case 6 -> Formula.over("%s * %s", column(ColumnType.DOUBLE), column(ColumnType.SMALL));
            default -> Formula.of("%s", attribute(ColumnType::isNumber));
        };
    }

    /** Something to group by. */
    Formula key() {
        return switch (dice.between(0, 11)) {
            case 0, 1 ->
                Formula.of(
                        "EXTRACT(" + dice.oneOf("YEAR", "QUARTER", "MONTH", "DAY") + " FROM %s)",
                        attribute(ColumnType::isMoment));
            case 2 ->
                Formula.over(dice.oneOf("CAST(%s AS date)", "EXTRACT(HOUR FROM %s)"), column(ColumnType.TIMESTAMP));
            case 3 ->
                Formula.over(
                        dice.oneOf("SUBSTRING(%s, 1, 1)", "COALESCE(%s, 'none')", "TRIM(%s)", "%s || '!'"),
                        column(ColumnType.TEXT));
            case 4 -> Formula.over("CASE WHEN %s THEN 'yes' ELSE 'no' END", comparison());
            default -> column();
        };
    }

    Formula condition() {
        return switch (dice.between(0, 9)) {
            case 0 -> Formula.over("(%s OR %s)", condition(), condition());
            case 1 -> Formula.over("(%s AND %s)", comparison(), condition());
            case 2 -> Formula.over("NOT (%s)", condition());
            default -> comparison();
        };
    }

    Formula comparison() {
        return comparison(dice.oneOf(attributes));
    }

    Formula comparison(Attribute attribute) {
        Formula column = Formula.of("%s", attribute);
        String not = dice.oneOf("", "", "NOT ");
        String operator = dice.oneOf("=", "<>", "<", "<=", ">", ">=");
        return switch (dice.between(0, 9)) {
            case 0 -> Formula.over("%s IS " + not + "NULL", column);
            case 1 -> Formula.over("%s " + not + "BETWEEN %s AND %s", column, value(attribute), value(attribute));
            case 2, 3 ->
                Formula.over(
                        "%s " + not + "IN (%s, %s, %s)",
                        column,
                        ownValue(attribute),
                        ownValue(attribute),
                        dice.oneIn(8) ? Formula.constant("NULL") : ownValue(attribute));
            case 4 -> Formula.over("%s " + operator + " %s", column, column(attribute.type()));
            case 5 ->
                attribute.type() == ColumnType.TEXT
                        ? Formula.over(
                                "%s " + not + "LIKE %s",
                                column,
                                Formula.constant(dice.oneOf("'a%'", "'_'", "'%b%'", "'a_b'")))
                        : Formula.over("%s IS " + not + "DISTINCT FROM %s", column, value(attribute));
            default -> Formula.over("%s " + operator + " %s", column, value(attribute));
        };
    }

    private Formula value(Attribute attribute) {
        // Also values that the column's own type cannot hold. A huge one has no digits to spare for their fractions.
        if (attribute.type().isNumber() && attribute.type() != ColumnType.HUGE && dice.oneIn(6)) {
            return Formula.constant(dice.oneOf("0.5", "2.005", "(-1.25)", "3000000000"));
        }
        if (attribute.type().isMoment() && dice.oneIn(4)) {
            ColumnType other = dice.oneOf(List.of(ColumnType.DATE, ColumnType.TIMESTAMP));
            return Formula.constant(other.literal(other.draw(dice)));
        }
        return ownValue(attribute);
    }

    private Formula ownValue(Attribute attribute) {
        return Formula.constant(attribute.type().literal(attribute.draw(dice)));
    }

    private Formula modest() {
        return column(ColumnType.SMALL, ColumnType.MONEY, ColumnType.RATE);
    }

    private Formula column(ColumnType... types) {
        return Formula.of("%s", attribute(List.of(types)::contains));
    }

    private Attribute attribute(Predicate<ColumnType> wanted) {
        return dice.oneOf(attributes.stream()
                .filter(attribute -> wanted.test(attribute.type()))
                .toList());
    }
}
