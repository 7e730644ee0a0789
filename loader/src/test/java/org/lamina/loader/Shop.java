package org.lamina.loader;

import java.time.YearMonth;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The model that the example tests share. */
final class Shop {
    static final String MODEL = """
            name: Shop
            timezone: Europe/Zurich
            tables:
              product:
                key: product_id
                columns: {product_id: integer, brand: text}
              sale:
                columns: {sold_on: date, product_id: integer, amount: "decimal(8,2)"}
                references: {product_id: product}
                partition: sold_on
              invoice:
                key: id
                columns: {id: bigint, issued_at: timestamp, customer: text, amount: integer}
                partition: issued_at
            cubes:
              Sales:
                fact: sale
                dimensions:
                  Date: {calendar: sold_on}
                  Product:
                    via: product_id
                    levels: {Brand: brand}
                measures:
                  Amount: {sum: amount}
                  Count: {count: amount}
                aggregates:
                  - [Date.Month, Product.Brand]
              Invoices:
                fact: invoice
                dimensions:
                  Date: {calendar: issued_at}
                measures:
                  Least: {min: amount}
                  Most: {max: amount}
                  Customers: {distinct: customer}
                aggregates:
                  - [Date.Month]
            """;

    private Shop() {}

    static String sales(String... rows) {
        return csv("sold_on,product_id,amount", rows);
    }

    /** Sales of product 1 on one day of January. */
    static String amounts(int... amounts) {
        return sales(IntStream.of(amounts)
                .mapToObj(amount -> "2024-01-15,1," + amount)
                .toArray(String[]::new));
    }

    static String invoices(String... rows) {
        return csv("id,issued_at,customer,amount", rows);
    }

    static String products(String... rows) {
        return csv("product_id,brand", rows);
    }

    static Optional<YearMonth> month(String text) {
        return Optional.of(YearMonth.parse(text));
    }

    private static String csv(String header, String... rows) {
        return Stream.concat(Stream.of(header), Stream.of(rows)).collect(Collectors.joining("\n", "", "\n"));
    }
}
