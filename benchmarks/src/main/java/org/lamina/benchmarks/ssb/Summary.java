package org.lamina.benchmarks.ssb;

import com.google.common.base.Splitter;
import java.util.List;

/**
 * The aggregates that an administrator would declare for the four query flights, whatever their constants. Q4.3 has
 * none: regions by cities by brands would hold almost as many rows as the facts.
 */
public enum Summary {
    /** Flight 1. About 2,900 rows a month. */
    DISCOUNTS("Week.Week, Discount.Discount, Quantity.Quantity", "d_weeknuminyear, lo_discount, lo_quantity"),
    /** Flight 2. 5,000 rows a month. */
    BRANDS("Part.Brand, Supplier.Region", "p_mfgr, p_category, p_brand1, s_region"),
    /** Q3.1 and Q4.1. 3,125 rows a month. */
    NATIONS("Customer.Nation, Supplier.Nation, Part.Manufacturer", "c_region, c_nation, s_region, s_nation, p_mfgr"),
    /** Q3.2 to Q3.4. 62,500 rows a month. */
    CITIES("Customer.City, Supplier.City", "c_region, c_nation, c_city, s_region, s_nation, s_city"),
    /** Q4.2. 3,125 rows a month. */
    CATEGORIES("Customer.Region, Supplier.Nation, Part.Category", "c_region, s_region, s_nation, p_mfgr, p_category");

    private final String levels;
    private final String columns;

    Summary(String levels, String columns) {
        this.levels = levels;
        this.columns = columns;
    }

    /** As the model declares it. */
    String levels() {
        return "[Date.Month, " + levels + "]";
    }

    /** The columns behind those levels and the levels above them. */
    public List<String> columns() {
        return Splitter.on(", ").splitToList("d_year, d_yearmonthnum, " + columns);
    }
}
