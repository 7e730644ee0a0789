package org.lamina.model.yaml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.lamina.model.Model;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.expression.Expression;
import org.lamina.model.table.Reference;

class ModelReaderTest {
    static final String SHOP = """
            name: Shop
            timezone: Europe/Zurich
            sources:
              erp: {url: "jdbc:postgresql://localhost/erp", user: etl, password: "${ERP_PASSWORD}"}
            tables:
              category:
                key: category_id
                columns: {category_id: integer, name: text}
              product:
                key: product_id
                columns: {product_id: integer, name: text, brand: text, category_id: integer}
                references: {category_id: category}
                from: {files: "incoming/product*.csv"}
              sale:
                key: sale_id
                columns: {sale_id: bigint, sold_on: date, product_id: integer, customer: text,
                          amount: "decimal(12,2)", weight: double, changed_at: timestamp}
                references: {product_id: product}
                partition: sold_on
                from: {source: erp, table: sale, watermark: changed_at}
            cubes:
              Sales:
                fact: sale
                dimensions:
                  Date: {calendar: sold_on}
                  Product:
                    via: product_id
                    levels: {Category: category_id.name, Brand: brand, Product: {key: product_id, name: name}}
                measures:
                  Amount: {sum: amount, format: "#,##0.00"}
                  Customers: {distinct: customer}
                  Per Customer: {mdx: "[Measures].[Amount] / [Measures].[Customers]"}
                aggregates:
                  - [Date.Month, Product.Category]
            """;

    static Model read(String yaml) {
        return ModelReader.read(Path.of("shop.yaml"), yaml, (sql, table, tables) -> {
                    throw new LaminaException(ErrorCode.INVALID_QUERY, "Cannot compile " + sql);
                })
                .model();
    }

    @Test
    void readsAFileAsEditorsSaveIt() {
        assertThat(read("\uFEFF" + SHOP.replace("\n", "  \r\n"))).isEqualTo(read(SHOP));
    }

    @Test
    void refusesEndlessNesting() {
        assertThatThrownBy(() -> read("name: " + "{a: [".repeat(50_000))).hasMessageContaining("nested too deeply");
    }

    @Test
    void namesALineForAnyDamage() {
        Random random = new Random(1);
        List<String> words = Pattern.compile("\\w+|\\W")
                .matcher(SHOP)
                .results()
                .map(MatchResult::group)
                .toList();
        List<String> extras = List.of(
                "&a ", "*a", "<<: ", "!!binary ", "\t", "\0", "~", "---\n", "? ", "\"\\UFFFFFFFF\"", "{}", "[]", ".");
        int refused = 0;
        for (int round = 0; round < 900; round++) {
            List<String> damaged = new ArrayList<>(words);
            List<String> from = random.nextBoolean() ? words : extras;
            damaged.set(random.nextInt(damaged.size()), from.get(random.nextInt(from.size())));
            try {
                read(String.join("", damaged));
            } catch (LaminaException e) {
                assertThat(e).hasMessageStartingWith("shop.yaml, line ");
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(600);
    }

    @Test
    void readsTablesAndCubes() {
        Model model = read(SHOP);

        assertThat(model.timezone()).isEqualTo(ZoneId.of("Europe/Zurich"));
        assertThat(model.tables().get("sale").references())
                .containsExactly(new Reference("product_id", "product", "product_id"));
        assertThat(model.cubes().get(0).aggregates().get(0).keys())
                .map(Expression::toString)
                .containsExactly(
                        "YEAR(sold_on)",
                        "START_OF_QUARTER(sold_on)",
                        "START_OF_MONTH(sold_on)",
                        "product_id.category_id.name");
    }
}
