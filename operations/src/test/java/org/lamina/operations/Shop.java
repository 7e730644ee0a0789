package org.lamina.operations;

import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The small models that the tests share. */
final class Shop {
    static final String HEADER = "id,sold_on,product_id,amount,changed_at\n";

    private Shop() {}

    /** Sales and products. Each argument is a table's further settings, such as {@code key: id}. */
    static String model(String sale, String product) {
        return """
                name: Shop
                tables:
                  product: {key: id, columns: {id: integer, brand: text}, %s}
                  sale: {columns: {id: bigint, sold_on: date, product_id: integer, amount: integer, changed_at: timestamp},
                         references: {product_id: product}, partition: sold_on, %s}
                cubes:
                  Sales:
                    fact: sale
                    dimensions:
                      Date: {calendar: sold_on}
                      Product: {via: product_id, levels: {Brand: brand}}
                    measures:
                      Amount: {sum: amount}
                    aggregates:
                      - [Date.Month, Product.Brand]
                """.formatted(product, sale);
    }

    /** With the sales read from a database. The settings follow {@code source} in their {@code from}. */
    static String fedModel(TestDatabase source, boolean keyed, String settings) {
        return model((keyed ? "key: id, " : "") + "from: {source: erp, " + settings + "}", "") + sources(source);
    }

    static String sources(TestDatabase source) {
        return "sources: {erp: {url: '" + source.url() + "'}}\n";
    }

    static void createSales(TestDatabase source) {
        source.execute(
                "CREATE TABLE sale (id BIGINT, sold_on DATE, product_id INTEGER, amount INTEGER, changed_at TIMESTAMP,"
                        + " gone BOOLEAN DEFAULT FALSE)");
    }

    /** Inserts a sale of a day of 2024, such as {@code 06-20}, that was written at a time of that year. */
    static String insert(long id, String day, int amount, String changed) {
        return "INSERT INTO sale VALUES (" + id + ", DATE '2024-" + day + "', 1, " + amount + ", TIMESTAMP '2024-"
                + changed + ":00', FALSE)";
    }

    /** Inserts a sale that was written at noon of its day. */
    static String insert(long id, String day, int amount) {
        return insert(id, day, amount, day + " 12:00");
    }

    /** A file of sales of one day of 2024, numbered from the first id. */
    static String csv(long firstId, String day, int... amounts) {
        return IntStream.range(0, amounts.length)
                .mapToObj(index -> (firstId + index) + ",2024-" + day + ",1," + amounts[index] + ",\n")
                .collect(Collectors.joining("", HEADER, ""));
    }
}
