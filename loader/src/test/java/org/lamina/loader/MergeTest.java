package org.lamina.loader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.lamina.loader.Shop.month;
import static org.lamina.loader.Shop.sales;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.lamina.loader.request.Identity;
import org.lamina.loader.request.Load;
import org.lamina.loader.request.LoadMode.Plain;
import org.lamina.loader.request.MergeResult;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.store.lock.LockName;
import org.lamina.store.segment.Segment;

class MergeTest extends ShopTestBase {
    @Test
    void incrementsBecomeOneSortedSegmentWithItsAggregate() {
        shop.load("sale", sales("2024-01-03,1,4"));
        shop.load("sale", sales("2024-01-02,1,2", "2024-01-01,1,1"));

        assertThat(shop.merge("sale", month("2024-01"))).isEqualTo(new MergeResult(2, 1, 3));

        assertThat(shop.rows("sale")).containsExactly("2024-01-01|1|1.00", "2024-01-02|1|2.00", "2024-01-03|1|4.00");
        List<Segment> aggregates = shop.read(snapshot ->
                snapshot.table("sale").aggregates(shop.segments("sale").get(0)));
        assertThat(aggregates).hasSize(1);
        assertThat(shop.merge("sale", month("2024-01"))).isEqualTo(new MergeResult(0, 0, 0));
    }

    @Test
    void aMonthIsDueWhenItHasClosedOrHasManyIncrements() {
        shop.load("sale", sales("2024-05-31,1,1"));
        for (int increment = 0; increment < 16; increment++) {
            assertThat(shop.due("sale")).containsExactly(month("2024-05"));
            shop.load("sale", sales("2024-06-01,1," + increment));
        }

        assertThat(shop.due("sale")).containsExactly(month("2024-05"), month("2024-06"));
    }

    @Test
    void aTableWithoutMonthsKeepsFewSegments() {
        for (int key = 0; key < 30; key++) {
            shop.load("product", Shop.products(key + ",A"));
        }

        assertThat(shop.rows("product")).hasSize(30);
        assertThat(shop.segments("product")).hasSizeLessThanOrEqualTo(8);
    }

    @Test
    void aCorrectionThatAMergeOvertookFailsInsteadOfDoublingRows() {
        shop.load("sale", sales("2024-01-01,1,1", "2024-01-02,1,2"));
        Load correction = new Load(
                "sale", List.of(shop.file(sales("2024-01-02,1,4"))), Plain.REPLACE_DAYS, new Identity.ByContent());

        assertThatThrownBy(() -> shop.run(LockName.table("sale"), staging -> {
                    shop.mergeAll("sale");
                    return shop.loader().load(correction, staging);
                }))
                .isInstanceOfSatisfying(
                        LaminaException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.CONFLICT));

        shop.load(correction);
        assertThat(shop.totals("sale")).containsExactly("5.00|2");
    }

    @Test
    void factsThatCameBeforeTheirDayMoveToItsMonth() {
        shop.deploy(Sale.Layout.REFERENCE.model(false));
        shop.load("sale", "id,sold,product_id,customer,amount\n1,7,1,a,1\n2,8,1,a,2\n");
        shop.mergeAll("sale");
        shop.load("days", "day_id,the_date\n7,2024-03-01\n");

        assertThat(shop.due("sale")).containsExactly(Optional.empty());
        shop.mergeAll("sale");
        assertThat(shop.segments("sale"))
                .extracting(Segment::month)
                .containsExactlyInAnyOrder(Optional.empty(), month("2024-03"));
    }

    @Test
    void keysAreFoundThroughTheIndexOfAMergedMonth() {
        Map<Long, Integer> expected = new HashMap<>();
        Random random = new Random(1);
        for (int count : new int[] {20_000, 3_000, 50, 50}) {
            String[] rows = random.longs(count, 0, 40_000)
                    .distinct()
                    .mapToObj(id -> {
                        expected.put(id * 1_000_003, count);
                        return id * 1_000_003 + ",2024-0" + (1 + id * count % 2) + "-01,a," + count;
                    })
                    .toArray(String[]::new);
            shop.load("invoice", Shop.invoices(rows));
            shop.mergeAll("invoice");
        }

        assertThat(shop.rows("invoice").stream()
                        .map(row -> row.replaceAll("\\|.*\\|", "="))
                        .sorted()
                        .toList())
                .isEqualTo(expected.entrySet().stream()
                        .map(Object::toString)
                        .sorted()
                        .toList());
    }
}
