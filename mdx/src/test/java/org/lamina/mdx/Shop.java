package org.lamina.mdx;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.lamina.engine.TestStore.row;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.lamina.engine.TestStore;
import org.lamina.semantic.Access;
import org.lamina.semantic.Catalog;
import org.lamina.semantic.SemanticLayer;

/** Eight sales, whose units are powers of two, so that any sum shows which of them it has. */
final class Shop implements AutoCloseable {
    private final TestStore store;
    private final SemanticLayer layer;

    Shop(Path folder) {
        this(folder, UnaryOperator.identity());
    }

    Shop(Path folder, UnaryOperator<String> editModel) {
        store = new TestStore(folder, editModel.apply(resource("shop.yaml")));
        layer = new SemanticLayer(store.engine());
        store.append(
                "product",
                List.of(
                        row(1, "Cola", "Acme", "Drinks", "red", 330),
                        row(2, "Juice", "Acme", "Drinks", "green", 500),
                        row(3, "Tea", "Brio", "Drinks", "green", 100),
                        row(4, "Bread", "Crumb", "Food", "brown", 750),
                        row(5, "Cake", "Crumb", "Food", "brown", 900),
                        row(6, "Apple", "Dale", "Food", "green", null)));
        store.append(
                "store",
                List.of(row(1, "Bern", "CH"), row(2, "Zurich", "CH"), row(3, "Lyon", "FR"), row(4, "Paris", "FR")));
        store.append(
                "employee",
                List.of(row(1, "Ann", null, null), row(2, "Bob", 1, "-"), row(3, "Cy", 1, "~"), row(4, "Di", 2, "+")));
        store.append("budget", List.of(row(1, "50"), row(4, null)));
        store.append(
                "sale",
                List.of(
                        row("2023-01-15", 1, 1, 1, "a", 1, "1.10"),
                        row("2023-02-10", 2, 1, 2, "b", 2, "2.20"),
                        row("2023-05-05", 4, 2, 2, "a", 4, "3.30"),
                        row("2023-11-20", 1, 3, 3, "c", 8, "4.40"),
                        row("2024-01-10", 3, 2, 4, "a", 16, "5.50"),
                        row("2024-01-25", 6, 3, 4, "b", 32, "6.60"),
                        row("2024-02-14", 1, 1, 1, "a", 64, "7.70"),
                        row("2024-05-01", 4, 3, 3, "d", 128, "8.80")));
    }

    static String resource(String name) {
        try {
            return Resources.toString(Resources.getResource(Shop.class, name), UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    Catalog catalog() {
        return catalog(Access.ALL, true);
    }

    Catalog catalog(Access access, boolean useAggregates) {
        return layer.open(store.context().withAggregates(useAggregates).withCache(false), access);
    }

    @Override
    public void close() {
        store.close();
    }
}
