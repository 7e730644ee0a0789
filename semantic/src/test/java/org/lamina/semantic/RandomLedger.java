package org.lamina.semantic;

import static org.lamina.engine.TestStore.row;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.lamina.engine.TestStore;

/** Random rows for a cube that has every kind of hierarchy, and what each fact belongs to, worked out plainly. */
final class RandomLedger {
    static final LocalDate FIRST_DAY = LocalDate.of(2023, 12, 28);
    private static final int ACCOUNTS = 9;
    private static final int PRODUCTS = 8;
    private static final int ORDERS = 12;

    private static final String MODEL = """
            name: Ledger
            tables:
              family: {key: id, columns: {id: integer, name: text}}
              product:
                key: id
                columns: {id: integer, family_id: integer, brand: text}
                references: {family_id: family}
              account: {key: id, columns: {id: integer, parent_id: integer, operator: text}}
              reason: {key: id, columns: {id: integer, kind: text}}
              order_reason:
                columns: {order_id: integer, reason_id: integer}
                references: {reason_id: reason}
              entry:
                columns: {day: date, product_id: integer, gift_id: integer, account_id: integer, order_id: integer,
                          channel: text, customer: integer, amount: "decimal(8,2)"}
                references: {product_id: product, gift_id: product, account_id: account}
            dimensions:
              Product:
                table: product
                levels: {Family: family_id.name, Brand: brand, Product: id}
            cubes:
              Plain:
                fact: entry
                dimensions:
                  Date: {calendar: day}
                  Product: {via: product_id}
                  Gift: {via: gift_id, use: Product}
                  Channel: {levels: {Channel: channel, Customer: customer}}
                  Account: {via: account_id, levels: {Account: {key: id, parent: parent_id}}}
                  Reason:
                    bridge: {table: order_reason, key: order_id}
                    via: reason_id
                    levels: {Kind: kind, Reason: id}
                measures:
                  Sum: {sum: amount}
                  Count: {count: amount}
                  Min: {min: amount}
                  Max: {max: amount}
                  Avg: {avg: amount}
                  Distinct: {distinct: customer}
                  First: {sum: amount, over_time: first}
                  Last: {sum: amount, over_time: last}
                  FirstNonEmpty: {sum: amount, over_time: first_non_empty}
                  LastNonEmpty: {sum: amount, over_time: last_non_empty}
                  Average: {sum: amount, over_time: average}
                aggregates: [[Date.Month, Product.Brand], [Account.Account, Reason.Kind]]
              Signed:
                fact: entry
                dimensions:
                  Product: {via: product_id}
                  Account: {via: account_id, levels: {Account: {key: id, parent: parent_id, operator: operator}}}
                measures:
                  Sum: {sum: amount}
                  Count: {count: amount}
            roles:
              Limited:
                cubes:
                  Plain:
                    hierarchies:
                      Account: {members: [deny: [1], allow: [1, 2]]}
                      Product: {members: [allow: [f0], allow: [f1, b0]]}
                      Reason: {members: [deny: [k1]]}
            """;

    /** A fact. */
    record Entry(
            LocalDate day,
            Long product,
            Long gift,
            Long account,
            Long order,
            String channel,
            Long customer,
            BigDecimal amount) {}

    final List<Entry> entries = new ArrayList<>();
    final Map<Long, Long> parents = new HashMap<>();
    final Map<Long, String> operators = new HashMap<>();
    private final Map<Long, List<Object>> products = new HashMap<>();
    private final Map<Long, List<Long>> reasons = new HashMap<>();
    private final Random random;

    RandomLedger(Random random) {
        this.random = random;
    }

    TestStore load(Path folder) {
        TestStore store =
                new TestStore(folder, MODEL).append("family", List.of(row(0, "f0"), row(1, "f1"), row(2, null)));
        List<List<Object>> rows = new ArrayList<>();
        for (long id = 0; id < PRODUCTS; id++) {
            Long family = sometimes(4);
            String brand = random.nextInt(6) == 0 ? null : "b" + random.nextInt(2);
            products.put(id, row(family == null || family > 1 ? null : "f" + family, brand, id));
            rows.add(row(id, family, brand));
        }
        store.append("product", rows);
        rows = new ArrayList<>();
        for (long id = 1; id <= ACCOUNTS; id++) {
            parents.put(
                    id,
                    id == 2
                            ? Long.valueOf(1)
                            : id == 1 || random.nextInt(4) == 0 ? null : Long.valueOf(1 + random.nextLong(id - 1)));
            operators.put(id, List.of("+", "+", "-", "-", "~").get(random.nextInt(5)));
            rows.add(row(id, parents.get(id), operators.get(id)));
        }
        store.append("account", rows)
                .append(
                        "reason",
                        LongStream.range(0, 4)
                                .mapToObj(id -> row(id, "k" + id % 2))
                                .toList());
        rows = new ArrayList<>();
        for (int link = 0; link < 16; link++) {
            long order = random.nextLong(ORDERS);
            Long reason = sometimes(5);
            reasons.computeIfAbsent(order, _ -> new ArrayList<>()).add(reason);
            rows.add(row(order, reason));
        }
        store.append("order_reason", rows);
        for (int increment = 0; increment < 3; increment++) {
            List<Entry> added = Stream.generate(this::entry).limit(50).toList();
            entries.addAll(added);
            store.append(
                    "entry",
                    added.stream()
                            .map(it -> row(
                                    it.day,
                                    it.product,
                                    it.gift,
                                    it.account,
                                    it.order,
                                    it.channel,
                                    it.customer,
                                    it.amount))
                            .toList());
        }
        return store;
    }

    /** One for each row of the bridge that the fact has, or a null if it has none. */
    List<Long> reasons(Entry entry) {
        return reasons.getOrDefault(entry.order, Collections.singletonList(null));
    }

    /** The keys from the top of a hierarchy down to the member that holds a fact. */
    List<Object> path(String hierarchy, Entry entry, Long reason) {
        return switch (hierarchy) {
            case "Date" -> path(entry.day);
            case "Product" -> products.getOrDefault(entry.product, row(null, null, null));
            case "Gift" -> products.getOrDefault(entry.gift, row(null, null, null));
            case "Channel" -> row(entry.channel, entry.customer);
            case "Reason" -> reason == null || reason == 4 ? row(null, null) : row("k" + reason % 2, reason);
            default -> {
                List<Object> accounts = new ArrayList<>();
                for (Long id = entry.account; parents.containsKey(id); id = parents.get(id)) {
                    accounts.add(0, id);
                }
                yield accounts.isEmpty() ? Collections.singletonList(null) : accounts;
            }
        };
    }

    static List<Object> path(LocalDate day) {
        return day == null
                ? row(null, null, null, null)
                : row((long) day.getYear(), day.with(IsoFields.DAY_OF_QUARTER, 1), day.withDayOfMonth(1), day);
    }

    private Entry entry() {
        Long day = sometimes(8);
        Long amount = sometimes(2000);
        return new Entry(
                day == null ? null : day == 7 ? LocalDate.of(2024, 12, 31) : FIRST_DAY.plusDays(day),
                sometimes(PRODUCTS + 1),
                sometimes(PRODUCTS + 1),
                sometimes(ACCOUNTS + 1),
                sometimes(ORDERS),
                random.nextInt(9) == 0 ? null : "c" + random.nextInt(2),
                sometimes(4),
                amount == null ? null : BigDecimal.valueOf(amount - 500, 2));
    }

    private Long sometimes(long bound) {
        return random.nextInt(12) == 0 ? null : random.nextLong(bound);
    }
}
