package org.lamina.xmla.dmv;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.lamina.xmla.rowset.Rowset;
import org.lamina.xmla.xml.XsdType;

/** The WHERE clause of a query. As in SQL, a comparison with a missing value is neither true nor false. */
final class Conditions<T> {
    private final Rowset<?, T> rowset;
    private final Map<String, Object> parameters;

    Conditions(Rowset<?, T> rowset, Map<String, Object> parameters) {
        this.rowset = rowset;
        this.parameters = parameters;
    }

    /** Passes the rows for which the condition has this outcome. */
    Predicate<T> test(DmvParser.ConditionContext condition, boolean outcome) {
        return switch (condition) {
            case DmvParser.ParenthesesContext inner -> test(inner.condition(), outcome);
            case DmvParser.NotContext not -> test(not.condition(), !outcome);
            case DmvParser.AndContext and ->
                join(test(and.condition(0), outcome), test(and.condition(1), outcome), outcome);
            case DmvParser.OrContext or ->
                join(test(or.condition(0), outcome), test(or.condition(1), outcome), !outcome);
            default -> compare((DmvParser.ComparisonContext) condition, outcome);
        };
    }

    /** By column, the text or whole number that every row which passes has. */
    Map<String, String> equalities(DmvParser.ConditionContext condition) {
        Map<String, String> found = new HashMap<>();
        switch (condition) {
            case DmvParser.ParenthesesContext inner -> found.putAll(equalities(inner.condition()));
            case DmvParser.AndContext and -> and.condition().forEach(each -> found.putAll(equalities(each)));
            case DmvParser.ComparisonContext equal
            when equal.operator != null && equal.operator.getText().equals("=") -> {
                Column<T> column = column(equal);
                String text = DmvText.value(equal.value(), parameters).toString();
                if (column.field().type() == XsdType.STRING || text.matches("\\d{1,9}")) {
                    found.put(column.field().name(), text);
                }
            }
            default -> {}
        }
        return found;
    }

    private Predicate<T> join(Predicate<T> left, Predicate<T> right, boolean needsBoth) {
        return needsBoth ? left.and(right) : left.or(right);
    }

    private Predicate<T> compare(DmvParser.ComparisonContext comparison, boolean outcome) {
        Column<T> column = column(comparison);
        boolean bare = comparison.operator == null;
        if (bare && column.field().type() != XsdType.BOOLEAN) {
            throw DmvText.invalid("The column " + column.field().name() + " is not true or false. Compare it.");
        }
        Object wanted = bare ? BigDecimal.ONE : column.comparable(DmvText.value(comparison.value(), parameters));
        IntPredicate holds = switch (bare ? "=" : comparison.operator.getText()) {
            case "=" -> order -> order == 0;
            case "<>" -> order -> order != 0;
            case "<" -> order -> order < 0;
            case "<=" -> order -> order <= 0;
            case ">" -> order -> order > 0;
            default -> order -> order >= 0;
        };
        return row -> {
            Object value = column.comparableIn(row);
            return value != null && holds.test(Column.ORDER.compare(value, wanted)) == outcome;
        };
    }

    private Column<T> column(DmvParser.ComparisonContext comparison) {
        return Column.named(rowset, DmvText.name(comparison.name())).plain();
    }
}
