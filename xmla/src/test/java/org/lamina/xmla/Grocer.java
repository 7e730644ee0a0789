package org.lamina.xmla;

import static org.lamina.engine.TestStore.row;

import java.nio.file.Path;
import java.util.List;
import org.lamina.engine.TestStore;

/** A cube for reporting tools. Each sale's units are a power of two, so a total says which sales it counts. */
final class Grocer {
    private static final String MODEL = """
            name: Grocer
            tables:
              product:
                key: id
                columns: {id: integer, name: text, colour: text, size: text}
              store:
                key: id
                columns: {id: integer, country: text, city: text}
              clerk:
                key: id
                columns: {id: integer, name: text, boss: integer}
              sale:
                columns: {sold_on: date, product: integer, store: integer, clerk: integer, units: integer,
                          amount: "decimal(12,6)"}
                references: {product: product, store: store, clerk: clerk}
            cubes:
              Sales:
                fact: sale
                dimensions:
                  Date:
                    calendar: sold_on
                    attributes: {Sold On: sold_on}
                  Store: {via: store, levels: {Country: country, City: city}}
                  Product: {via: product, attributes: {Name: name, Colour: colour, Size: size}}
                  Staff: {via: clerk, levels: {Clerk: {key: id, name: name, parent: boss}}}
                measures:
                  Units: {sum: units, format: "#,##0"}
                  Amount: {sum: amount, folder: Money}
                  Largest: {max: units, visible: false}
                kpis:
                  Volume: {value: "[Measures].[Units]", goal: "100"}
            """;

    private Grocer() {}

    static Shop open(Path folder) {
        return new Shop(new TestStore(folder, MODEL)
                .append(
                        "product",
                        List.of(
                                row(1, "Apple", "green", "S"),
                                row(2, "Melon", "green", "L"),
                                row(3, "Plum", "red", "S")))
                .append(
                        "store",
                        List.of(
                                row(1, "CH", "Basle"), row(2, "CH", "Bern"),
                                row(3, "FR", "Lille"), row(4, "FR", "Paris")))
                .append("clerk", List.of(row(1, "Ann", null), row(2, "Bob", 1), row(3, "Bob", 1)))
                .append(
                        "sale",
                        List.of(
                                row("2024-01-15", 1, 1, 1, 1, "0.123456"),
                                row("2024-02-01", 2, 1, 2, 2, "2"),
                                row("2024-06-30", 3, 2, 3, 4, "4"),
                                row("2024-07-01", 1, 2, 1, 8, "8"),
                                row("2024-07-02", 2, 3, 2, 16, "16"),
                                row(null, 3, 4, 3, 32, "32"))));
    }
}
