package org.lamina.benchmarks.ssb;

import static org.lamina.benchmarks.ssb.Draws.between;
import static org.lamina.benchmarks.ssb.Draws.oneOf;

import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;

/** One day of lineorder as CSV. Money is in cents. No value needs quoting, so the text is put together directly. */
final class OrderLines {
    private static final List<String> PRIORITIES =
            List.of("1-URGENT", "2-HIGH", "3-MEDIUM", "4-NOT SPECIFIED", "5-LOW");
    private static final List<String> SHIP_MODES = List.of("REG AIR", "AIR", "RAIL", "SHIP", "TRUCK", "MAIL", "FOB");

    private record Line(int part, int quantity, int discount, int tax) {
        int retailPrice() {
            return 90_000 + part / 10 % 20_001 + 100 * (part % 1_000);
        }

        int extendedPrice() {
            return quantity * retailPrice();
        }

        int revenue() {
            return extendedPrice() * (100 - discount) / 100;
        }

        int charge() {
            return revenue() * (100 + tax) / 100;
        }
    }

    private final Scale scale;
    private final LocalDate day;
    private final SplittableRandom random;
    private final StringBuilder text;

    private OrderLines(Scale scale, long seed, LocalDate day, StringBuilder text) {
        this.scale = scale;
        this.day = day;
        this.random = Draws.stream(seed, SsbTable.LINEORDER, day.toEpochDay());
        this.text = text;
    }

    static void append(Scale scale, long seed, LocalDate day, StringBuilder text) {
        OrderLines lines = new OrderLines(scale, seed, day, text);
        long end = scale.ordersBefore(day.plusDays(1));
        for (long order = scale.ordersBefore(day); order < end; order++) {
            // The first 8 of every 32 keys are used.
            lines.appendOrder(Math.toIntExact(order / 8 * 32 + order % 8 + 1));
        }
    }

    private void appendOrder(int key) {
        int customer = drawCustomer();
        String priority = oneOf(random, PRIORITIES);
        Line[] lines = new Line[between(random, 1, 7)];
        int totalPrice = 0;
        for (int i = 0; i < lines.length; i++) {
            lines[i] = new Line(
                    between(random, 1, scale.parts()),
                    between(random, 1, 50),
                    between(random, 0, 10),
                    between(random, 0, 8));
            totalPrice += lines[i].charge();
        }
        for (int i = 0; i < lines.length; i++) {
            Line line = lines[i];
            fields(key, i + 1, customer, line.part(), between(random, 1, scale.suppliers()), DateRows.key(day));
            text.append(priority).append(",0,");
            fields(line.quantity(), line.extendedPrice(), totalPrice, line.discount(), line.revenue());
            fields(line.retailPrice() * 6 / 10, line.tax(), DateRows.key(day.plusDays(between(random, 30, 90))));
            text.append(oneOf(random, SHIP_MODES)).append('\n');
        }
    }

    /** As in TPC-H, every third customer never orders. */
    private int drawCustomer() {
        int buyer = random.nextInt(scale.customers() - scale.customers() / 3);
        return buyer / 2 * 3 + buyer % 2 + 1;
    }

    private void fields(int... values) {
        for (int value : values) {
            text.append(value).append(',');
        }
    }
}
