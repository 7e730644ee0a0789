package org.lamina.loader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.lamina.loader.Shop.amounts;
import static org.lamina.loader.Shop.products;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.lamina.loader.request.Identity;
import org.lamina.loader.request.Load;
import org.lamina.loader.request.LoadMode;
import org.lamina.loader.request.LoadMode.Plain;
import org.lamina.loader.request.LoadResult;
import org.lamina.loader.source.RowSource;
import org.lamina.model.error.ErrorCode;

class ExactlyOnceTest extends ShopTestBase {
    @Test
    void aBatchCommitsOnceAndItsIdIsNotForOtherRows() {
        shop.loadBatch("sale", "monday", amounts(10, 20));
        shop.mergeAll("sale");
        shop.reopen();

        assertThat(shop.loadBatch("sale", "monday", amounts(10, 20)).repeats()).hasSize(1);
        assertThat(shop.refusal(ErrorCode.BAD_INPUT, () -> shop.loadBatch("sale", "monday", amounts(10, 21))))
                .contains("'monday'", "other content");
        assertThat(shop.totals("sale")).containsExactly("30.00|2");
    }

    @Test
    void theSameContentIsARepeatUnlessItHasANewId() {
        shop.load("sale", shop.file(amounts(10)), shop.file(amounts(10)));
        assertThat(shop.load("sale", amounts(10)).repeats()).hasSize(1);
        assertThat(shop.totals("sale")).containsExactly("10.00|1");

        shop.loadBatch("sale", "again", amounts(10));
        assertThat(shop.totals("sale")).containsExactly("20.00|2");
    }

    @Test
    void aFailedLoadUsesUpNeitherItsIdNorItsContent() {
        List<RowSource> files = List.of(shop.file(amounts(10)), shop.file("sold_on,product_id,amount\nx,1,1\n"));
        shop.refusal(
                ErrorCode.BAD_INPUT, () -> shop.load(new Load("sale", files, Plain.APPEND, new Identity.ById("a"))));

        shop.load("sale", amounts(10));
        shop.loadBatch("sale", "a", amounts(5));
        assertThat(shop.totals("sale")).containsExactly("15.00|2");
    }

    @Test
    void anUpsertAlwaysApplies() {
        shop.load("product", products("1,A"));
        shop.load("product", products("1,B"));
        shop.load("product", products("1,A"));

        assertThat(shop.rows("product")).containsExactly("1|A");
    }

    @Test
    void unloadingFindsRowsAfterAMergeAndFreesTheId() {
        shop.loadBatch("sale", "a", amounts(1, 2));
        shop.loadBatch("sale", "b", amounts(2, 4));
        shop.mergeAll("sale");

        assertThat(shop.unload("sale", "a").removed()).isEqualTo(2);
        assertThat(shop.unload("sale", "a").repeats()).containsExactly("a");
        assertThat(shop.refusal(ErrorCode.INVALID_REQUEST, () -> shop.unload("sale", "z")))
                .contains("no batch 'z'");
        shop.loadBatch("sale", "a", amounts(8));
        assertThat(shop.totals("sale")).containsExactly("14.00|3");
        assertThat(shop.unload("sale", "a").removed()).isEqualTo(1);
    }

    @Test
    void unloadingNeverLosesTheRowsOfAnotherLoad() {
        shop.loadBatch("product", "a", products("1,A"));
        shop.loadBatch("product", "b", products("1,A", "2,B"));
        assertThat(shop.refusal(ErrorCode.INVALID_REQUEST, () -> shop.unload("product", "a")))
                .contains("would lose them");

        shop.unload("product", "b");
        assertThat(shop.rows("product")).containsExactly("1|A");

        shop.loadBatch("product", "c", products("1,C"));
        assertThat(shop.refusal(ErrorCode.INVALID_REQUEST, () -> shop.unload("product", "c")))
                .contains("cannot bring back");
        shop.unload("product", "a");
        assertThat(shop.rows("product")).containsExactly("1|C");
    }

    @Test
    void changedContentAtAPathReplacesThatPathsRowsAfterAMerge() {
        shop.process("sale", Map.of("a.csv", amounts(10, 20), "b.csv", amounts(20, 100)));
        shop.mergeAll("sale");

        LoadResult result = shop.process("sale", Map.of("a.csv", amounts(10, 25), "b.csv", amounts(20, 100)));

        assertThat(result).isEqualTo(new LoadResult(2, 1, 1, 1, List.of("b.csv")));
        assertThat(shop.totals("sale")).containsExactly("155.00|4");
    }

    @Test
    void aRenamedFileKeepsItsRowsAndOwnsThem() {
        shop.process("sale", Map.of("old.csv", amounts(10)));
        shop.process("sale", Map.of("new.csv", amounts(10)));
        assertThat(shop.totals("sale")).containsExactly("10.00|1");

        shop.process("sale", Map.of("new.csv", amounts(11), "old.csv", amounts(100)));
        assertThat(shop.totals("sale")).containsExactly("111.00|2");
    }

    @Test
    void aRotatedFileIsNeitherLostNorDoubled() {
        shop.process("sale", Map.of("today.csv", amounts(10)));
        shop.process("sale", Map.of("monday.csv", amounts(10), "today.csv", amounts(10)));
        assertThat(shop.totals("sale")).containsExactly("10.00|1");

        shop.process("sale", Map.of("monday.csv", amounts(10), "today.csv", amounts(5)));
        assertThat(shop.totals("sale")).containsExactly("15.00|2");
    }

    @Test
    void aFileCopiedOverAnotherReplacesItAndCountsOnce() {
        shop.process("sale", Map.of("previous.csv", amounts(1), "today.csv", amounts(10)));
        shop.process("sale", Map.of("previous.csv", amounts(10), "today.csv", amounts(10)));
        assertThat(shop.totals("sale")).containsExactly("10.00|1");

        shop.process("sale", Map.of("previous.csv", amounts(10), "today.csv", amounts(5)));
        assertThat(shop.totals("sale")).containsExactly("15.00|2");
    }

    @Test
    void aFileLoadedByHandIsARepeatForProcessingAndTheOtherWayRound() {
        shop.load("sale", amounts(10));
        shop.process("sale", Map.of("a.csv", amounts(10), "b.csv", amounts(20)));
        shop.load("sale", amounts(20));
        assertThat(shop.totals("sale")).containsExactly("30.00|2");

        shop.process("sale", Map.of("a.csv", amounts(11), "b.csv", amounts(20)));
        assertThat(shop.totals("sale")).containsExactly("31.00|2");
    }

    @Test
    void aFileThatWasUnloadedCanBeProcessedAgain() {
        shop.loadBatch("sale", "a", amounts(10));
        shop.process("sale", Map.of("a.csv", amounts(10)));
        shop.unload("sale", "a");

        shop.process("sale", Map.of("a.csv", amounts(10)));
        assertThat(shop.totals("sale")).containsExactly("10.00|1");
    }

    @Test
    void contentStaysLoadedUntilItsLastCopyIsUnloaded() {
        List.of("a", "b", "c").forEach(id -> shop.loadBatch("sale", id, amounts(10)));
        shop.unload("sale", "a");
        shop.unload("sale", "b");
        shop.load("sale", amounts(10));
        assertThat(shop.totals("sale")).containsExactly("10.00|1");

        shop.unload("sale", "c");
        shop.load("sale", amounts(10));
        assertThat(shop.totals("sale")).containsExactly("10.00|1");
    }

    @Test
    void aPathPassesToTheCopyOfAnUnloadedBatch() {
        shop.loadBatch("sale", "a", amounts(10));
        shop.process("sale", Map.of("a.csv", amounts(10)));
        shop.loadBatch("sale", "b", amounts(10));
        shop.unload("sale", "a");

        shop.process("sale", Map.of("a.csv", amounts(10)));
        assertThat(shop.totals("sale")).containsExactly("10.00|1");
        shop.process("sale", Map.of("a.csv", amounts(11)));
        assertThat(shop.totals("sale")).containsExactly("11.00|1");
    }

    @Test
    void theLaterPathWinsAKeyAndAPathDropsOnlyItsOwnRows() {
        shop.process("product", Map.of("1.csv", products("1,A", "2,A", "3,A"), "2.csv", products("2,B", "3,A")));
        assertThat(shop.rows("product")).containsExactlyInAnyOrder("1|A", "2|B", "3|A");

        shop.process("product", Map.of("1.csv", products("4,A"), "2.csv", products("2,B", "3,A")));
        assertThat(shop.rows("product")).containsExactlyInAnyOrder("2|B", "3|A", "4|A");
    }

    @Test
    void reprocessingAMonthLeavesPathsTheirRows() {
        Map<String, String> files = Map.of("a.csv", amounts(1, 2), "b.csv", amounts(4), "c.csv", amounts(4));
        shop.process("sale", files);
        shop.mergeAll("sale");

        shop.process("sale", new LoadMode.ReplaceMonth(Shop.month("2024-01")), files);
        assertThat(shop.totals("sale")).containsExactly("7.00|3");

        shop.process("sale", Map.of("a.csv", amounts(1), "b.csv", amounts(4), "c.csv", amounts(4)));
        assertThat(shop.totals("sale")).containsExactly("5.00|2");
    }

    @Test
    void aFileFirstSeenByReprocessingIsLoadedWholeAndOnce() {
        Map<String, String> files = Map.of("a.csv", Shop.sales("2024-01-31,1,1", "2024-02-01,1,2"));
        shop.process("sale", new LoadMode.ReplaceMonth(Shop.month("2024-01")), files);
        shop.process("sale", files);

        assertThat(shop.totals("sale")).containsExactly("3.00|2");
    }
}
