package org.lamina.loader;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lamina.model.error.ErrorCode;
import org.lamina.store.catalog.FileEntry;
import org.lamina.store.snapshot.TableSnapshot;

class ReferenceTest extends ShopTestBase {
    @ParameterizedTest
    @ValueSource(strings = {"integer", "text"})
    void factsOfKnownMembersAddNoCodesAfterTheFirstLoad(String keyType) {
        shop.deploy(Shop.MODEL.replace("product_id: integer", "product_id: " + keyType));
        shop.load("product", Shop.products("1,A", "2,B", "3,C"));
        shop.load("sale", Shop.sales("2024-01-01,2,1"));
        List<FileEntry> codes = productCodes();

        shop.load("sale", Shop.sales("2024-01-02,3,2"));

        assertThat(productCodes()).isEqualTo(codes);
        assertThat(shop.totals("sale", "product_id")).containsExactly("2|1.00|1", "3|2.00|1");
        assertThat(shop.totals("sale", "product_id.brand")).containsExactly("B|1.00|1", "C|2.00|1");
    }

    @Test
    void aColumnThatAReferencePointsAtStaysUnique() {
        shop.deploy("""
                name: Shop
                tables:
                  product:
                    key: product_id
                    columns: {product_id: integer, brand: text}
                  advert:
                    columns: {brand: text}
                    references: {brand: product.brand}
                """);
        shop.load("product", Shop.products("1,A", "2,B", "3,", "4,"));

        shop.load("product", Shop.products("1,B", "2,A"));

        assertThat(shop.refusal(ErrorCode.BAD_INPUT, () -> shop.load("product", Shop.products("5,A"))))
                .contains("line 2", "brand = 'A'", "a reference points at it");
    }

    private List<FileEntry> productCodes() {
        return shop.read(snapshot -> {
            TableSnapshot sale = snapshot.table("sale");
            return sale.dictionary(sale.column("product_id")).files();
        });
    }
}
