package org.lamina.semantic;

import static org.lamina.engine.TestStore.row;

import java.nio.file.Path;
import java.util.List;
import org.lamina.engine.TestStore;

/** A small shop with sales by day and a budget by month. One sale has an unknown store, and one no date. */
final class ShopStore {
    static final String MODEL = """
            name: Shop
            tables:
              store:
                key: id
                columns: {id: integer, country: text, state: text, city: text, size: integer, kind: text}
              sale:
                columns: {day: date, store_id: integer, customer: text, amount: "decimal(8,2)"}
                references: {store_id: store}
              budget:
                columns: {month: date, country: text, amount: integer}
            dimensions:
              Store:
                table: store
                levels:
                  Country: country
                  State: {key: state, hide_if: parent_name}
                  City: {key: id, name: city, properties: {Size: size}}
                attributes: {Kind: kind}
            cubes:
              Sales:
                fact: sale
                dimensions:
                  Date: {calendar: day, fiscal_year_start: 7, weeks: true}
                  Store: {via: store_id}
                  Customer: {levels: {Customer: customer}}
                measures:
                  Amount: {sum: amount}
                  Customers: {distinct: customer}
                aggregates:
                  - [Date.Month, Store.Country]
              Budget:
                fact: budget
                dimensions:
                  Date: {calendar: month, down_to: Month}
                  Store: {levels: {Country: country}}
                measures:
                  Budget: {sum: amount}
              Plan:
                combines: [Sales, Budget]
            roles:
              West:
                cubes:
                  Sales:
                    hierarchies:
                      Store: {members: [allow: [US, CA], deny: [US, CA, LA]]}
                      Customer: none
                  Plan:
                    hidden_measures: [Customers]
                    hierarchies:
                      Store: {members: [allow: [US, CA], allow: [Monaco]]}
              Full:
                cubes:
                  Sales:
                    hierarchies:
                      Store: {top: State, bottom: State, totals: full, members: [allow: [US, CA], deny: [US, CA, LA]]}
              Hidden:
                cubes:
                  Sales:
                    hierarchies:
                      Store: {totals: hidden, members: [deny: [US, CA, LA]]}
              Misspelled:
                cubes:
                  Sales:
                    hierarchies:
                      Store: {members: [deny: [US, California]]}
              Everything:
                cubes: {Sales: all, Budget: all, Plan: all}
            """;

    private ShopStore() {}

    static TestStore open(Path folder, String model) {
        return new TestStore(folder, model)
                .append(
                        "store",
                        List.of(
                                row(1, "US", "CA", "LA", 10, "big"),
                                row(2, "US", "CA", "SF", 20, "small"),
                                row(3, "US", "WA", "Kent", 30, "small"),
                                row(4, "US", "WA", "Kent", null, "small"),
                                row(5, "Monaco", "Monaco", "Monte Carlo", 50, "big")))
                .append(
                        "sale",
                        List.of(
                                row("2023-12-31", 1, "ann", "1.00"),
                                row("2024-01-01", 2, "ann", "2.00"),
                                row("2024-07-01", 3, "bob", "4.00"),
                                row("2024-12-30", 5, "cy", "8.00"),
                                row("2024-12-30", 99, null, "16.00"),
                                row(null, 2, "bob", "32.00")))
                .append(
                        "budget",
                        List.of(
                                row("2024-01-01", "US", 100),
                                row("2025-01-01", "Peru", 200),
                                row("2024-01-01", "Monaco", 400)));
    }
}
