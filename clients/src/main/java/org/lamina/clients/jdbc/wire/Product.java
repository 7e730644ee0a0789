package org.lamina.clients.jdbc.wire;

/** What tools are told about Lamina, over JDBC and Flight SQL alike. The lists are separated by commas. */
public final class Product {
    public static final String NAME = "Lamina";
    public static final String VERSION = "0.1";
    public static final String NUMERIC_FUNCTIONS =
            "ABS,ACOS,ASIN,ATAN,ATAN2,CEILING,COS,COT,DEGREES,EXP,FLOOR,LOG,LOG10,MOD,PI,POWER,RADIANS,RAND,ROUND,SIGN,SIN,SQRT,TAN,TRUNCATE";
    public static final String TEXT_FUNCTIONS =
            "ASCII,CONCAT,LCASE,LEFT,LENGTH,LOCATE,LTRIM,REPLACE,RIGHT,RTRIM,SUBSTRING,UCASE";
    public static final String SYSTEM_FUNCTIONS = "CONVERT,IFNULL";
    public static final String DATE_FUNCTIONS =
            "CURDATE,CURTIME,DAYOFMONTH,DAYOFWEEK,DAYOFYEAR,HOUR,MINUTE,MONTH,NOW,QUARTER,SECOND,TIMESTAMPADD,TIMESTAMPDIFF,WEEK,YEAR";
    public static final String KEYWORDS = "EXPLAIN,ILIKE,LIMIT,OFFSET,QUALIFY";

    private Product() {}
}
