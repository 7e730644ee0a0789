package org.lamina.sql;

import com.google.common.base.Splitter;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Random statements on {@link Shop} that mean the same in DuckDB. */
final class RandomQueries {
    private enum Sort {
        WHOLE,
        NUMBER,
        TEXT,
        DATE
    }

    private record Name(String text, Sort sort) {}

    private final Random random;
    private List<Name> names = List.of();
    private int aliases;

    RandomQueries(long seed) {
        this.random = new Random(seed);
    }

    String next() {
        return select(2, List.of(any(Sort.values()), any(Sort.values()), Sort.NUMBER, Sort.WHOLE));
    }

    /** Columns c0, c1 and so on, of the given sorts. In a grouping, the first two are keys and the rest numbers. */
    private String select(int depth, List<Sort> sorts) {
        String from = depth > 0 && chance(4) ? derived(depth - 1) : star(depth);
        List<Name> own = names;
        String where = IntStream.range(0, random.nextInt(3))
                .mapToObj(_ -> " and " + condition(2))
                .collect(Collectors.joining());
        where += depth > 0 && chance(5) ? " and " + subqueryTest(depth - 1) : "";
        names = own;
        from += where.replaceFirst(" and ", " where ");
        boolean grouped = !chance(4);
        List<String> items = new ArrayList<>();
        int keys = grouped ? random.nextInt(3) : sorts.size();
        for (int i = 0; i < sorts.size(); i++) {
            String item = i < keys ? value(sorts.get(i), grouped && chance(2) ? 0 : 2) : aggregate(sorts.get(i));
            items.add(
                    i < keys && i > 0 && item.equals(items.get(0))
                            ? "nullif(" + item + ", " + constant(sorts.get(i)) + ")"
                            : item);
        }
        String groups = String.join(", ", items.subList(0, Math.min(keys, 2)));
        boolean plainKeys = groups.matches("[\\w., ]+");
        String grouping = !grouped || keys == 0
                ? ""
                : " group by "
                        + (plainKeys && chance(4)
                                ? any("rollup", "cube") + "(" + groups + ")"
                                : any(groups, keys == 1 ? "1" : "1, 2"));
        return "select " + (chance(10) ? "distinct " : "")
                + IntStream.range(0, items.size())
                        .mapToObj(i -> items.get(i) + " as c" + i)
                        .collect(Collectors.joining(", "))
                + " from " + from + grouping + (grouped && chance(6) ? " having count(*) > " + random.nextInt(9) : "")
                + (chance(4)
                        ? " order by 1" + any("", " desc", " nulls first") + ", 2 desc, 4, 3 limit "
                                + random.nextInt(30)
                        : "");
    }

    private String derived(int depth) {
        List<Sort> sorts = List.of(any(Sort.WHOLE, Sort.TEXT), any(Sort.TEXT, Sort.DATE), Sort.NUMBER, Sort.WHOLE);
        String query = "(" + select(depth, sorts) + ")";
        if (chance(3)) {
            query = "(" + query + any(" union all ", " union all ", " union ", " except ", " intersect all ") + "("
                    + select(depth, sorts) + "))";
        }
        String alias = "t" + aliases++;
        names = new ArrayList<>();
        IntStream.range(0, sorts.size()).forEach(i -> names.add(new Name(alias + ".c" + i, sorts.get(i))));
        String key = sorts.get(0) == Sort.WHOLE ? "product_id" : "brand";
        return query + " " + alias + (chance(2) ? join("product", "#." + key + " = " + alias + ".c0") : "");
    }

    private String star(int depth) {
        names = new ArrayList<>();
        String table = any("sale", "sale", "sale", "sale", "refund", "nothing");
        String fact = add(table);
        StringBuilder from = new StringBuilder(table + " " + fact);
        if (!chance(4)) {
            from.append(join("product", "#.product_id = " + fact + ".product_id"));
            String product = "t" + (aliases - 1);
            from.append(chance(2) ? join("category", product + ".category_id = #.category_id") : "");
            from.append(depth > 0 && chance(6) ? join("refund", product + ".product_id = #.product_id") : "");
        }
        if (table.equals("sale") && chance(3)) {
            from.append(join("clerk", fact + ".clerk = #.code"));
            from.append(chance(2) ? join("clerk", "t" + (aliases - 1) + ".boss = #.code") : "");
        }
        return from.toString();
    }

    private String join(String table, String on) {
        String alias = add(table);
        String kind = any("", "", "", "left", "left", "left", "right", "full");
        String source = chance(6)
                ? "(select * from " + table + " where " + (table.equals("refund") ? "amount > 5" : "name <> 'Bolt'")
                        + ")"
                : table;
        return " " + kind + " join " + source + " " + alias + " on " + on.replace("#", alias)
                + (chance(5) ? " and " + condition(1) : "");
    }

    private String add(String table) {
        String alias = "t" + aliases++;
        String columns = switch (table) {
            case "sale" ->
                "sold_on:DATE product_id:WHOLE clerk:TEXT customer:TEXT quantity:WHOLE amount:NUMBER amount:NUMBER weight:NUMBER";
            case "product" -> "product_id:WHOLE brand:TEXT brand:TEXT price:NUMBER category_id:WHOLE";
            case "category" -> "name:TEXT category_id:WHOLE margin:NUMBER";
            case "clerk" -> "name:TEXT boss:TEXT hired:DATE";
            default -> "product_id:WHOLE amount:NUMBER";
        };
        Splitter.on(' ')
                .splitToStream(columns)
                .map(Splitter.on(':')::splitToList)
                .forEach(column -> names.add(new Name(alias + "." + column.get(0), Sort.valueOf(column.get(1)))));
        return alias;
    }

    private String subqueryTest(int depth) {
        String outer = value(Sort.WHOLE, 0);
        String number = value(Sort.NUMBER, 1);
        String tie =
                " from refund r where r.product_id " + any("=", "=", "<") + " " + outer + any("", " and r.amount > 30");
        return switch (random.nextInt(3)) {
            case 0 -> any("", "not ") + "exists (select 1" + tie + ")";
            case 1 -> number + " > (select " + any("count(*)", "min(r.amount)", "sum(r.amount)") + tie + ")";
            default ->
                outer + any(" in ", " not in ", " > any ", " <> all ") + "(select c0 from ("
                        + select(depth, List.of(Sort.WHOLE, Sort.TEXT, Sort.NUMBER, Sort.WHOLE)) + ") q)";
        };
    }

    private String aggregate(Sort sort) {
        String argument = value(sort, random.nextInt(3));
        String call = switch (sort) {
            case WHOLE ->
                any(
                        "count(*)",
                        "count(" + value(any(Sort.values()), 1) + ")",
                        "count(distinct " + value(any(Sort.WHOLE, Sort.TEXT, Sort.DATE), 1) + ")",
                        "max(" + argument + ")");
            case NUMBER -> any("sum(", "sum(", "sum(", "min(", "sum(distinct ") + argument + ")";
            default -> any("min(", "max(") + argument + ")";
        };
        return call + (chance(7) ? " filter (where " + condition(1) + ")" : "");
    }

    private String condition(int depth) {
        Sort sort = any(Sort.values());
        String left = value(sort, depth - 1);
        return switch (random.nextInt(depth > 0 ? 9 : 6)) {
            case 0, 1 -> left + " " + any("=", "<>", "<", "<=", ">", ">=") + " " + constant(sort);
            case 2 -> left + " " + any("<>", "<", ">=", "is distinct from") + " (" + value(sort, 0) + ")";
            case 3 -> left + any(" is null", " is not null", " is not null");
            case 4 ->
                left + any(" in (", " not in (")
                        + IntStream.range(0, 1 + random.nextInt(6))
                                .mapToObj(_ -> chance(15) ? "null" : constant(sort))
                                .collect(Collectors.joining(", "))
                        + ")";
            case 5 ->
                sort == Sort.TEXT
                        ? left + any(" like ", " not like ") + any("'%e%'", "'A%'", "'c_'")
                        : left + any("", " not") + " between " + constant(sort) + " and " + constant(sort);
            case 6 -> "not (" + condition(depth - 1) + ")";
            default -> "((" + condition(depth - 1) + any(") or (", ") or (", ") and (") + condition(depth - 1) + "))";
        };
    }

    /** Never a bare constant, which GROUP BY would take for a position. */
    private String value(Sort sort, int depth) {
        if (depth <= 0 || chance(3)) {
            List<Name> fitting =
                    names.stream().filter(name -> name.sort() == sort).toList();
            String whole = names.stream()
                    .filter(name -> name.sort() == Sort.WHOLE)
                    .findFirst()
                    .orElseThrow()
                    .text();
            return fitting.isEmpty()
                    ? "case when " + whole + " > 3 then " + constant(sort) + " end"
                    : fitting.get(random.nextInt(fitting.size())).text();
        }
        String value = value(sort, depth - 1);
        if (chance(3)) {
            String other = chance(2) ? constant(sort) : value(sort, 0);
            return any(
                    "coalesce(" + value + ", " + other + ")",
                    "case when " + condition(0) + " then " + value + any(" else " + other, "") + " end",
                    "greatest(" + value + ", " + other + ")");
        }
        return switch (sort) {
            case WHOLE ->
                any(
                        "(" + value + any(" + ", " - ", " * ") + value(sort, 0) + ")",
                        "(" + value + " % 3)",
                        any("month(", "year(") + value(Sort.DATE, 0) + ")",
                        "length(" + value(Sort.TEXT, 0) + ")");
            case NUMBER ->
                any(
                        "(" + value + " * " + value(Sort.WHOLE, 0) + ")",
                        "(" + value + " - 2.5)",
                        "abs(" + value + ")",
                        "(floor(" + value + ") + 0.000)",
                        "(-" + value + ")");
            case TEXT ->
                any(
                        "upper(" + value + ")",
                        "substring(" + value + ", 1, 2)",
                        "(" + value + " || " + value(sort, 0) + ")",
                        "replace(" + value + ", 'c', 'k')");
            case DATE ->
                any(
                        "cast(date_trunc('" + any("month", "week", "year") + "', " + value + ") as date)",
                        "(" + value + " + 10)");
        };
    }

    private String constant(Sort sort) {
        return switch (sort) {
            case WHOLE -> Integer.toString(random.nextInt(12) - 1);
            case NUMBER -> any("0", "10", "25.5", "99.125", "-3.25");
            case TEXT -> any("'Acme'", "'Bolt'", "'c2'", "''", "'ｚ'", "'none'");
            case DATE ->
                "date '"
                        + LocalDate.of(2023, 12, 1)
                                .plusMonths(random.nextInt(4))
                                .plusDays(chance(2) ? 0 : random.nextInt(28))
                        + "'";
        };
    }

    private boolean chance(int oneIn) {
        return random.nextInt(oneIn) == 0;
    }

    @SafeVarargs
    private <T> T any(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
