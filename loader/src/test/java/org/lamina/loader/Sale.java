package org.lamina.loader;

import com.google.common.base.Joiner;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A row of the property tests' table. Anything but the id may be null. */
record Sale(long id, LocalDate day, Integer product, String customer, BigDecimal amount) {
    private static final LocalDate FIRST_DAY = LocalDate.of(2024, 1, 27);
    private static final int DAYS = 8;
    private static final ZoneId ZONE = ZoneId.of("America/New_York");

    /** How the table keeps a sale's day. */
    enum Layout {
        DATE("date", "partition: sold"),
        TIMESTAMP("timestamp", "partition: sold"),
        REFERENCE("integer", "partition: sold.the_date"),
        UNPARTITIONED("date", "");

        private final String type;
        private final String partition;

        Layout(String type, String partition) {
            this.type = type;
            this.partition = partition;
        }

        String model(boolean keyed) {
            return """
                    name: Shop
                    timezone: %s
                    tables:
                      product:
                        key: product_id
                        columns: {product_id: integer, brand: text}
                      days:
                        key: day_id
                        columns: {day_id: integer, the_date: date}
                      sale:
                        columns: {id: bigint, sold: %s, product_id: integer, customer: text, amount: "decimal(8,2)"}
                        references: {product_id: product%s}
                        %s
                        %s
                    cubes:
                      Sales:
                        fact: sale
                        dimensions:
                          Product:
                            via: product_id
                            levels: {Brand: brand}
                          Customer:
                            levels: {Customer: customer}
                        measures:
                          Amount: {sum: amount}
                          Least: {min: amount}
                          Most: {max: amount}
                          Sales: {count: id}
                          Customers: {distinct: customer}
                        aggregates:
                          - [Product.Brand, Customer.Customer]
                    """.formatted(
                            ZONE, type, this == REFERENCE ? ", sold: days" : "", partition, keyed ? "key: id" : "");
        }

        /** A timestamp is late in the evening, when it is the next day in UTC. */
        String cell(LocalDate day) {
            return this == TIMESTAMP
                    ? day.atTime(23, 30).atZone(ZONE).toInstant().toString()
                    : stored(day);
        }

        /** The keys of days run against their dates. */
        String stored(LocalDate day) {
            return switch (this) {
                case TIMESTAMP -> day.atTime(23, 30).toString();
                case REFERENCE -> Long.toString(30_000 - day.toEpochDay());
                default -> day.toString();
            };
        }
    }

    static LocalDate randomDay(Random random) {
        return day(random.nextInt(DAYS));
    }

    static String allDays() {
        return IntStream.range(0, DAYS)
                .mapToObj(Sale::day)
                .map(day -> Layout.REFERENCE.cell(day) + "," + day)
                .collect(Collectors.joining("\n", "day_id,the_date\n", "\n"));
    }

    static Sale random(Random random, long id) {
        return new Sale(
                id,
                random.nextInt(12) == 0 ? null : randomDay(random),
                random.nextInt(12) == 0 ? null : random.nextInt(7),
                random.nextInt(12) == 0 ? null : "c" + random.nextInt(9),
                random.nextInt(12) == 0 ? null : BigDecimal.valueOf(random.nextInt(20_000) - 5_000, 2));
    }

    static String csv(List<Sale> sales, Layout layout) {
        return sales.stream()
                .map(sale -> sale.join(",", "", layout::cell) + "\n")
                .collect(Collectors.joining("", "id,sold,product_id,customer,amount\n", ""));
    }

    String stored(Layout layout) {
        return join("|", "null", layout::stored);
    }

    Optional<YearMonth> month() {
        return Optional.ofNullable(day).map(YearMonth::from);
    }

    Sale withAmount(UnaryOperator<BigDecimal> change) {
        return new Sale(id, day, product, customer, amount == null ? null : change.apply(amount));
    }

    Sale on(LocalDate other) {
        return new Sale(id, other, product, customer, amount);
    }

    /** Three months. */
    private static LocalDate day(int index) {
        return FIRST_DAY.plusDays(5L * index);
    }

    private String join(String separator, String forNull, Function<LocalDate, String> dayText) {
        return Joiner.on(separator)
                .useForNull(forNull)
                .join(id, day == null ? null : dayText.apply(day), product, customer, amount);
    }
}
