package org.lamina.benchmarks.ssb;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.regex.Pattern;

/** The 13 queries, with their constants left open. */
public enum SsbQuery {
    Q1_1("""
            SELECT sum(lo_extendedprice * lo_discount) AS revenue
            FROM lineorder, dates
            WHERE lo_orderdate = d_datekey AND d_year = {year}
              AND lo_discount BETWEEN {threeDiscounts} AND lo_quantity BETWEEN {halfOfQuantities}"""),
    Q1_2("""
            SELECT sum(lo_extendedprice * lo_discount) AS revenue
            FROM lineorder, dates
            WHERE lo_orderdate = d_datekey AND d_yearmonthnum = {monthNumber}
              AND lo_discount BETWEEN {threeDiscounts} AND lo_quantity BETWEEN {tenQuantities}"""),
    Q1_3("""
            SELECT sum(lo_extendedprice * lo_discount) AS revenue
            FROM lineorder, dates
            WHERE lo_orderdate = d_datekey AND d_weeknuminyear = {week} AND d_year = {year}
              AND lo_discount BETWEEN {threeDiscounts} AND lo_quantity BETWEEN {tenQuantities}"""),
    Q2_1(byBrand("p_category = '{category}'")),
    Q2_2(byBrand("p_brand1 BETWEEN '{firstOfEightBrands}' AND '{lastOfEightBrands}'")),
    Q2_3(byBrand("p_brand1 = '{brand}'")),
    Q3_1(byPlace("c_nation, s_nation", """
            c_region = '{region}' AND s_region = '{region}'
              AND d_year >= {firstOfSixYears} AND d_year <= {lastOfSixYears}""")),
    Q3_2(byPlace("c_city, s_city", """
            c_nation = '{nation}' AND s_nation = '{nation}'
              AND d_year >= {firstOfSixYears} AND d_year <= {lastOfSixYears}""")),
    Q3_3(byPlace("c_city, s_city", """
            (c_city = '{city}' OR c_city = '{otherCity}') AND (s_city = '{city}' OR s_city = '{otherCity}')
              AND d_year >= {firstOfSixYears} AND d_year <= {lastOfSixYears}""")),
    Q3_4(byPlace("c_city, s_city", """
            (c_city = '{city}' OR c_city = '{otherCity}') AND (s_city = '{city}' OR s_city = '{otherCity}')
              AND d_yearmonth = '{monthName}'""")),
    Q4_1(profit("d_year, c_nation", """
            s_region = '{region}' AND (p_mfgr = '{manufacturer}' OR p_mfgr = '{otherManufacturer}')""")),
    Q4_2(profit("d_year, s_nation, p_category", """
            s_region = '{region}' AND (d_year = {year} OR d_year = {nextYear})
              AND (p_mfgr = '{manufacturer}' OR p_mfgr = '{otherManufacturer}')""")),
    Q4_3(profit("d_year, s_city, p_brand1", """
            s_nation = '{nation}' AND (d_year = {year} OR d_year = {nextYear}) AND p_category = '{category}'"""));

    private static final Pattern CONSTANT = Pattern.compile("\\{(\\w+)}");

    private final String template;

    SsbQuery(String template) {
        this.template = template;
    }

    /** Such as Q2.1. */
    public String label() {
        return name().replace('_', '.');
    }

    /** The query with fresh constants. */
    public String draw(SplittableRandom random) {
        Map<String, Object> constants = QueryConstants.draw(random);
        return CONSTANT.matcher(template)
                .replaceAll(
                        match -> requireNonNull(constants.get(match.group(1))).toString());
    }

    /** The positions, from 0, of the result columns that the query sorts by. */
    public List<Integer> sortColumns() {
        return switch (this) {
            case Q1_1, Q1_2, Q1_3 -> List.of();
            case Q2_1, Q2_2, Q2_3 -> List.of(1, 2);
            case Q3_1, Q3_2, Q3_3, Q3_4 -> List.of(2, 3);
            case Q4_1 -> List.of(0, 1);
            case Q4_2, Q4_3 -> List.of(0, 1, 2);
        };
    }

    private static String byBrand(String parts) {
        return """
                SELECT sum(lo_revenue) AS revenue, d_year, p_brand1
                FROM lineorder, dates, part, supplier
                WHERE lo_orderdate = d_datekey AND lo_partkey = p_partkey AND lo_suppkey = s_suppkey
                  AND %s AND s_region = '{region}'
                GROUP BY d_year, p_brand1
                ORDER BY d_year, p_brand1""".formatted(parts);
    }

    private static String byPlace(String places, String filter) {
        return """
                SELECT %1$s, d_year, sum(lo_revenue) AS revenue
                FROM customer, lineorder, supplier, dates
                WHERE lo_custkey = c_custkey AND lo_suppkey = s_suppkey AND lo_orderdate = d_datekey
                  AND %2$s
                GROUP BY %1$s, d_year
                ORDER BY d_year ASC, revenue DESC""".formatted(places, filter);
    }

    private static String profit(String groups, String filter) {
        return """
                SELECT %1$s, sum(lo_revenue - lo_supplycost) AS profit
                FROM dates, customer, supplier, part, lineorder
                WHERE lo_custkey = c_custkey AND lo_suppkey = s_suppkey AND lo_partkey = p_partkey
                  AND lo_orderdate = d_datekey AND c_region = '{region}'
                  AND %2$s
                GROUP BY %1$s
                ORDER BY %1$s""".formatted(groups, filter);
    }
}
