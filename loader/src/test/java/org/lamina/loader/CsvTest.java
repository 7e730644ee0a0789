package org.lamina.loader;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lamina.loader.csv.CsvFile;
import org.lamina.loader.request.LoadMode.Plain;
import org.lamina.loader.source.RowSource;
import org.lamina.model.error.ErrorCode;

class CsvTest extends ShopTestBase {
    @Test
    void filesAsPeopleSaveThemGiveTheSameRows() {
        for (String text : List.of(
                "product_id,brand\n1,Café\n2,\n",
                "\uFEFFproduct_id,brand\r\n1,Café\r\n2,",
                "product_id,brand\r1,Café\r2,\r",
                "Product ID;Brand\n1;Café\n2;\n",
                "sep=;\nproduct_id;brand\n1;Café\n2;\n",
                "brand\tnote\tproduct_id\nCafé\tx\t1\n\ty\t2\n",
                "product_id|brand|\n1|Café|\n2||\n",
                "Our products,\n,\nproduct_id,brand\n\n1,Café\n,\n2,\n\n\n",
                "product_id , brand\n 1 , \"Café\" \n2, \n",
                "\"product_id\",\"brand\"\n\"1\",\"Café\"\n\"2\",\"\"\n",
                "product_id,brand\n1.0,Cafe\u0301\n+2,\n")) {
            shop.load("product", Plain.REPLACE, Shop.products());
            shop.load("product", text);
            assertThat(shop.rows("product")).as(text).containsExactlyInAnyOrder("1|Café", "2|null");
        }
    }

    @Test
    void aQuotedEmptyCellIsEmptyText() {
        shop.load("product", Shop.products("1,\"\"", "2,NA", "3,5\" nail", "4,\" a \""));

        assertThat(shop.rows("product")).containsExactlyInAnyOrder("1|", "2|NA", "3|5\" nail", "4| a ");
    }

    @Test
    void aFaultNamesItsFileLineAndCause() {
        String start = "sold_on,product_id,amount\n2024-01-01,1,1\n";
        Map<String, String> messages = Map.of(
                start + "2024-01-01,1,1.005\n",
                "in.csv, line 3, column amount: '1.005' has more decimal places",
                start + "\r\n2024-02-30,1,1\n",
                "in.csv, line 4, column sold_on: '2024-02-30' is not a date that exists",
                start + "2024-01-01,1\n",
                "in.csv, line 3: the row has 2 cells and the header has 3",
                start + "2024-01-01,1,1,5\n",
                "in.csv, line 3: the row has 4 cells",
                start + "2024-01-01,1,\"1\n2024-01-01,1,1\n",
                "in.csv, line 3: cell 3 opens a quote that is never closed",
                start + "2024-01-01,\"1\"2,1\n",
                "in.csv, line 3: cell 2 goes on after its closing quote",
                start + start,
                "in.csv, line 3: the line repeats the header",
                "sold_on,product,amount\n",
                "in.csv, line 1: the header lacks column 'product_id'. It has 'sold_on', 'product'",
                "sold_on,product_id,amount,Amount\n",
                "in.csv, line 1: the header names column 'amount' twice",
                "2024-01-01,1,1\n" + start,
                "in.csv, line 1: the line is above the header");

        messages.forEach((text, message) ->
                assertThat(refusal("sale", shop.file("in.csv", text))).startsWith(message));
        assertThat(refusal("sale", shop.file(""))).contains("empty");
    }

    @Test
    void aRowOfTotalsIsNotTakenForData() {
        assertThat(refusal("invoice", shop.file("customer,id,issued_at,amount\na,1,2024-01-01,5\nTotal,2,,5\n")))
                .contains("line 3", "row of totals");
    }

    @Test
    void otherEncodingsAreRefused() {
        String text = Shop.products("1,Tea", "2,Café");

        assertThat(refusal("product", shop.file("in.csv", text.getBytes(ISO_8859_1))))
                .contains("line 3", "save the file as UTF-8");
        assertThat(refusal("product", shop.file("in.csv", text.getBytes(UTF_16))))
                .contains("save the file as UTF-8");
    }

    @Test
    void aFileThatIsMissingOrStillBeingWrittenIsRefused() throws IOException {
        RowSource growing = shop.file("in.csv", Shop.products("1,A"));
        Files.writeString(folder.resolve("in.csv"), "2,B\n", StandardOpenOption.APPEND);

        assertThat(shop.refusal(ErrorCode.SOURCE_FAILED, () -> shop.load("product", growing)))
                .contains("in.csv changed while");
        assertThatThrownBy(() -> new CsvFile(folder.resolve("no.csv"), "no.csv"))
                .hasMessageContaining("no such file");
    }

    @Test
    void theFirstFaultOfALargeFileIsTheOneNamed() {
        String[] rows = IntStream.range(0, 100_000)
                .mapToObj(row -> (row >= 60_000 ? "x" : "") + row + ",A")
                .toArray(String[]::new);

        assertThat(refusal("product", shop.file(Shop.products(rows)))).contains("line 60002,", "'x60000'");
    }

    @Test
    void anUnclosedQuoteDoesNotFillTheMemory() {
        assertThat(refusal("product", shop.file(Shop.products("1,A", "2,\"" + "x".repeat(17 << 20)))))
                .contains("line 3", "longer than 16 MB");
    }

    /** The files span many chunks, whose ends fall inside quotes, line ends and characters. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void readsWhatAnotherLibraryWrites(int seed) throws IOException {
        Random random = new Random(seed);
        List<String> pieces = List.of("a", "bcdefgh", ",", ";", "\t", "\"", "\n", "\r\n", "\r", "é", "😀", " ");
        List<String> expected = new ArrayList<>();
        StringWriter text = new StringWriter();
        try (CsvWriter csv = CsvWriter.builder()
                .fieldSeparator(",;\t".charAt(seed))
                .lineDelimiter(List.of(LineDelimiter.LF, LineDelimiter.CRLF, LineDelimiter.CR)
                        .get(seed))
                .quoteStrategy(seed == 2 ? QuoteStrategies.ALWAYS : QuoteStrategies.EMPTY)
                .build(text)) {
            csv.writeRecord("brand", "product_id");
            for (int key = 0; key < 30_000; key++) {
                int length = key % 10_000 == 5 ? 100_000 : random.nextInt(12);
                String brand = random.ints(length, 0, pieces.size())
                        .mapToObj(pieces::get)
                        .collect(Collectors.joining("", "<", ">"));
                csv.writeRecord(brand, Integer.toString(key));
                expected.add(key + "|" + brand);
            }
        }

        shop.load("product", text.toString());

        assertThat(shop.rows("product").stream().sorted().toList())
                .isEqualTo(expected.stream().sorted().toList());
    }

    private String refusal(String table, RowSource file) {
        return shop.refusal(ErrorCode.BAD_INPUT, () -> shop.load(table, file));
    }
}
