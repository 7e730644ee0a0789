package org.lamina.loader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.lamina.loader.Shop.amounts;
import static org.lamina.loader.Shop.invoices;
import static org.lamina.loader.Shop.month;
import static org.lamina.loader.Shop.products;
import static org.lamina.loader.Shop.sales;

import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.lamina.loader.request.LoadMode;
import org.lamina.loader.request.LoadMode.Plain;
import org.lamina.loader.request.LoadResult;
import org.lamina.loader.source.RowSink;
import org.lamina.loader.source.RowSource;
import org.lamina.model.error.ErrorCode;

class ModesTest extends ShopTestBase {
    @Test
    void unmatchedAndNullKeysCountAndNullIsNotZero() {
        shop.load("product", products("0,Zero", "1,A"));
        shop.load("sale", sales("2024-01-01,1,0.10", "2024-01-01,1,0.20", "2024-01-01,9,4", ",,8", "2024-01-01,0,"));

        assertThat(shop.totals("sale")).containsExactly("12.30|4");
        assertThat(shop.totals("sale", "product_id.brand")).containsExactly("A|0.30|2", "Zero|null|0", "null|12.00|2");

        shop.load("product", products("9,Late"));
        assertThat(shop.totals("sale", "product_id.brand")).contains("Late|4.00|1", "null|8.00|1");
    }

    @Test
    void aTimestampsMonthIsThatOfTheModelsZone() {
        shop.load("invoice", invoices("1,2024-01-31T23:30:00Z,a,1", "2,2024-01-31 23:30:00,a,1"));

        assertThat(shop.rows("invoice")).containsExactlyInAnyOrder("1|2024-02-01T00:30|a|1", "2|2024-01-31T23:30|a|1");
        assertThat(shop.unmerged("invoice")).containsExactly(month("2024-01"), month("2024-02"));
    }

    @Test
    void aLateFactTouchesOnlyItsMonth() {
        shop.load("sale", sales("2024-01-10,1,10", "2024-02-10,1,20"));
        shop.mergeAll("sale");
        List<String> january = shop.segmentIds("sale", "2024-01");
        List<String> february = shop.segmentIds("sale", "2024-02");

        shop.load("sale", sales("2024-01-03,1,5"));

        assertThat(shop.segmentIds("sale", "2024-01")).hasSize(2).containsAll(january);
        assertThat(shop.segmentIds("sale", "2024-02")).isEqualTo(february);
        assertThat(shop.totals("sale")).containsExactly("35.00|3");
    }

    @Test
    void anUpdateMovesARowAndCorrectsExtremesAndDistinctCounts() {
        shop.load("invoice", invoices("1,2024-01-05,a,1", "2,2024-01-06,b,9", "3,2024-03-01,a,5"));
        shop.mergeAll("invoice");
        List<String> march = shop.segmentIds("invoice", "2024-03");

        LoadResult result = shop.load("invoice", invoices("1,2024-02-05,a,4", "2,2024-02-06,a,6", "3,2024-03-01,a,5"));

        assertThat(result).isEqualTo(new LoadResult(3, 2, 2, 1, List.of()));
        assertThat(shop.totals("invoice")).containsExactly("4|6|1");
        assertThat(shop.segmentIds("invoice", "2024-01")).isEmpty();
        assertThat(shop.segmentIds("invoice", "2024-03")).isEqualTo(march);
    }

    @Test
    void deletingNeedsOnlyTheKeyAndIgnoresUnknownOnes() {
        shop.load("invoice", invoices("1,2024-01-05,a,1", "2,2024-01-06,b,9"));

        assertThat(shop.load("invoice", Plain.DELETE, "id\n2\n2\n7\n").removed())
                .isEqualTo(1);
        assertThat(shop.totals("invoice")).containsExactly("1|1|1");
    }

    @Test
    void aRangeOfDaysCanBeEmptied() {
        shop.load("sale", sales("2024-01-30,1,1", "2024-01-31,1,2", "2024-02-01,1,4", "2024-02-02,1,8"));

        shop.load("sale", days("2024-01-31", "2024-02-01"), sales());

        assertThat(shop.totals("sale")).containsExactly("9.00|2");
    }

    @Test
    void reversingOffsetsEverySum() {
        shop.load("sale", amounts(10, 20));
        shop.load("sale", Plain.REVERSE, amounts(10, 20));

        assertThat(shop.load("sale", Plain.REVERSE, amounts(10, 20)).repeats()).hasSize(1);
        assertThat(shop.totals("sale", "product_id")).containsExactly("1|0.00|4");
    }

    @Test
    void reversingAProductNegatesOneFactor() {
        shop.deploy(withLines("Revenue: {sum: price * quantity}, Units: {sum: quantity}"));

        shop.load("line", "price,quantity\n2.50,4\n");
        shop.load("line", Plain.REVERSE, "price,quantity\n2.50,4\n");

        assertThat(shop.rows("line")).containsExactlyInAnyOrder("2.50|4", "2.50|-4");
        assertThat(shop.totals("line")).containsExactly("0.00|0");
    }

    @Test
    void reversingIsRefusedWhereNoSignsOffsetEverySum() {
        shop.deploy(withLines("Revenue: {sum: price * quantity}, Units: {sum: quantity}, Prices: {sum: price}"));

        assertThat(shop.refusal(
                        ErrorCode.INVALID_REQUEST, () -> shop.load("line", Plain.REVERSE, "price,quantity\n1,1\n")))
                .contains("'Revenue'");
    }

    @Test
    void rowsThatContradictTheTableOrEachOtherAreRefused() {
        shop.load("invoice", invoices("1,2024-01-05,a,1"));

        assertThat(badInput("product", Plain.UPSERT, products("55,A", "1,A", "55,B")))
                .contains("line 4", "product_id = 55", "line 2");
        assertThat(badInput("product", Plain.UPSERT, products(",A"))).contains("line 2, column product_id", "NULL");
        assertThat(badInput("invoice", Plain.APPEND, invoices("2,2024-01-05,a,1", "1,2024-02-05,a,1")))
                .contains("line 3", "already has the key id = 1");
        assertThat(badInput("invoice", Plain.REVERSE, invoices("1,2024-01-05,a,2")))
                .contains("line 2", "no such row");
        assertThat(badInput("sale", Plain.REPLACE_DAYS, sales(",1,1"))).contains("line 2", "belongs to no day");
        assertThat(badInput("sale", days("2024-01-01", "2024-01-14"), amounts(1)))
                .contains("line 2", "outside the days");
    }

    @Test
    void aModeThatTheTableCannotHaveIsRefused() {
        assertThat(shop.refusal(ErrorCode.INVALID_REQUEST, () -> shop.load("sale", Plain.UPSERT, amounts(1))))
                .contains("needs a key");
        assertThat(shop.refusal(ErrorCode.INVALID_REQUEST, () -> shop.load("product", Plain.REPLACE_DAYS, products())))
                .contains("needs a partition");
    }

    @Test
    void aSourceCanDeleteByAFlag() {
        shop.load("product", products("1,A", "2,B"));

        shop.load("product", new RowSource() {
            @Override
            public String name() {
                return "flags";
            }

            @Override
            public void read(RowSink sink) {
                sink.write(writer -> {
                    for (int key = 1; key <= 3; key += 2) {
                        writer.beginRow(key);
                        writer.setLong(0, key);
                        writer.set(1, "C");
                        if (key == 1) {
                            writer.markDeleted();
                        }
                        writer.endRow();
                    }
                });
            }
        });

        assertThat(shop.rows("product")).containsExactlyInAnyOrder("2|B", "3|C");
    }

    private String badInput(String table, LoadMode mode, String text) {
        return shop.refusal(ErrorCode.BAD_INPUT, () -> shop.load(table, mode, text));
    }

    private static LoadMode days(String first, String last) {
        return new LoadMode.ReplaceDays(LocalDate.parse(first), LocalDate.parse(last));
    }

    private static String withLines(String measures) {
        return """
                name: Shop
                tables:
                  line:
                    columns: {price: "decimal(6,2)", quantity: integer}
                cubes:
                  Lines:
                    fact: line
                    dimensions:
                      Price:
                        levels: {Price: price}
                    measures: {%s}
                """.formatted(measures);
    }
}
