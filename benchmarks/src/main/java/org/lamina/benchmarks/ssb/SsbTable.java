package org.lamina.benchmarks.ssb;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Locale;

/** The five tables. The names of the column types mean the same to Lamina and to DuckDB. */
public enum SsbTable {
    /** Has one column beyond the specification: d_day is the text d_date as a date, which partitions need. */
    DATES("""
            d_datekey integer, d_date text, d_dayofweek text, d_month text, d_year integer, d_yearmonthnum integer,
            d_yearmonth text, d_daynuminweek integer, d_daynuminmonth integer, d_daynuminyear integer,
            d_monthnuminyear integer, d_weeknuminyear integer, d_sellingseason text, d_lastdayinweekfl integer,
            d_lastdayinmonthfl integer, d_holidayfl integer, d_weekdayfl integer, d_day date"""),
    CUSTOMER("""
            c_custkey integer, c_name text, c_address text, c_city text, c_nation text, c_region text, c_phone text,
            c_mktsegment text"""),
    SUPPLIER("s_suppkey integer, s_name text, s_address text, s_city text, s_nation text, s_region text, s_phone text"),
    PART("""
            p_partkey integer, p_name text, p_mfgr text, p_category text, p_brand1 text, p_color text, p_type text,
            p_size integer, p_container text"""),
    LINEORDER("""
            lo_orderkey integer, lo_linenumber integer, lo_custkey integer, lo_partkey integer, lo_suppkey integer,
            lo_orderdate integer, lo_orderpriority text, lo_shippriority text, lo_quantity integer,
            lo_extendedprice integer, lo_ordtotalprice integer, lo_discount integer, lo_revenue integer,
            lo_supplycost integer, lo_tax integer, lo_commitdate integer, lo_shipmode text""");

    public static final List<SsbTable> DIMENSIONS = List.of(DATES, CUSTOMER, SUPPLIER, PART);

    private final String definition;

    SsbTable(String definition) {
        this.definition = definition;
    }

    public String tableName() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Each column as its name, a space and its type. */
    public List<String> columns() {
        return Splitter.on(',').trimResults().splitToList(definition);
    }

    List<String> columnNames() {
        return columns().stream()
                .map(column -> column.substring(0, column.indexOf(' ')))
                .toList();
    }
}
