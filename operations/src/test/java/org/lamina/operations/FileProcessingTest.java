package org.lamina.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.lamina.operations.Shop.csv;

import java.io.IOException;
import java.nio.file.Files;
import java.time.LocalDate;
import java.time.YearMonth;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lamina.loader.request.LoadMode;
import org.lamina.operations.request.Request;
import org.lamina.store.run.Outcome;

class FileProcessingTest extends WarehouseFixture {
    private static final Request JANUARY = new Request.Reprocess("sale", YearMonth.of(2024, 1), false);

    @BeforeEach
    void processTwoFiles() {
        warehouse.deploy(Shop.model("from: {files: 'in/**/sale*.csv'}", "from: {files: 'in/product*.csv'}"));
        warehouse.write("in/product.csv", "id,brand\n1,A\n");
        warehouse.write("in/sale1.csv", csv(1, "01-05", 10, 20));
        warehouse.write("in/more/sale2.csv", csv(3, "01-05", 100));
        warehouse.process();
    }

    @Test
    void aFileThatIsSentAgainReplacesOnlyItsOwnRows() {
        assertThat(warehouse.segments("2024-01")).hasSize(1);
        assertThat(warehouse.process().outcome()).isEqualTo(Outcome.UNCHANGED);
        warehouse.write("in/sale1.csv", csv(1, "01-05", 10, 25));
        warehouse.process();
        warehouse.assertMonths("1 135");
    }

    @ParameterizedTest
    @NullSource
    @ValueSource(strings = "fix")
    void aFileThatReplacedItsDaysByHandIsNotAppendedAgain(String batch) {
        String corrected = csv(1, "01-05", 10, 25);
        warehouse.write("in/sale1.csv", corrected);
        warehouse.run(warehouse.loading("sale", corrected, LoadMode.Plain.REPLACE_DAYS, batch));
        warehouse.process();
        warehouse.assertMonths("1 35");

        warehouse.run(warehouse.loading("sale", corrected, LoadMode.Plain.REPLACE_DAYS, null));
        warehouse.write("in/sale1.csv", csv(1, "01-05", 10, 26));
        warehouse.process();
        warehouse.assertMonths("1 36");
    }

    @Test
    void verifyAgreesThatTheFileSentLastWins() {
        warehouse.write("in/product2.csv", "id,brand\n1,B\n");
        warehouse.process();
        warehouse.write("in/product.csv", "id,brand\n1,C\n");
        warehouse.process();
        assertThat(warehouse.verifySource().exitStatus()).isZero();
        warehouse.assertBrands("C 130");
    }

    @Test
    void aRenamedFileUndoesNoLaterUpdateButOneSentAgainDoes() throws IOException {
        warehouse.write("in/product2.csv", "id,brand\n1,B\n");
        warehouse.process();
        Files.move(folder.resolve("in/product.csv"), folder.resolve("in/product_done.csv"));
        warehouse.process();
        assertThat(warehouse.verifySource().exitStatus()).isZero();
        warehouse.assertBrands("B 130");

        Files.delete(folder.resolve("in/product_done.csv"));
        warehouse.write("in/product3.csv", "id,brand\n1,A\n");
        warehouse.process();
        warehouse.assertBrands("A 130");
    }

    @Test
    void filesApplyInTheOrderOfTheirNumbers() {
        warehouse.write("in/product10.csv", "id,brand\n1,C\n");
        warehouse.write("in/product9.csv", "id,brand\n1,B\n");
        warehouse.process("PRODUCT");
        warehouse.assertBrands("C 130");
    }

    @Test
    void reprocessingReadsTheMonthsFilesAgain() {
        warehouse.run(JANUARY);
        warehouse.process();
        warehouse.assertMonths("1 130");
    }

    @Test
    void theRowsOfAFileThatIsGoneStayUntilTheyAreDroppedOnPurpose() throws IOException {
        Files.delete(folder.resolve("in/sale1.csv"));
        warehouse.process();
        assertThat(warehouse.refusal(JANUARY, 1)).contains("purged rows of 2024-01-05");
        assertThat(text(warehouse.repair(false))).contains("purged");
        warehouse.assertMonths("1 130");
        warehouse.run(new Request.Reprocess("sale", YearMonth.of(2024, 1), true));
        warehouse.assertMonths("1 100");
    }

    @Test
    void verifyFindsRowsThatTheFilesHaveAndTheTableLacks() {
        assertThat(warehouse.verifySource().exitStatus()).isZero();
        LocalDate day = LocalDate.of(2024, 1, 5);
        warehouse.run(warehouse.loading("sale", Shop.HEADER, new LoadMode.ReplaceDays(day, day), null));
        long before = warehouse.snapshotId();
        assertThat(text(warehouse.verifySource())).contains("sale 2024-01: 0 rows here and 3 in the source");
        assertThat(warehouse.snapshotId()).isEqualTo(before);
        warehouse.repair(false);
        warehouse.process();
        warehouse.assertMonths("1 130");
    }

    @Test
    void aTableWithoutASourceOrOfAnotherNameIsRefused() {
        warehouse.deploy(Shop.model("", "from: {files: 'nowhere/*.csv'}"));
        assertThat(warehouse.refusal(Request.Process.of("sale"), 2)).contains("no 'from:'");
        assertThat(warehouse.refusal(Request.Process.of("prodcut"), 2)).contains("product");
        assertThat(text(warehouse.process())).contains("no file matches nowhere/*.csv");
    }
}
