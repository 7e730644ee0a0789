package org.lamina.semantic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.lamina.engine.TestStore.row;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lamina.engine.TestStore;
import org.lamina.engine.query.QueryContext;

class CellCacheTest {
    private TestStore store;
    private SemanticLayer layer;

    @BeforeEach
    void load(@TempDir Path folder) {
        store = ShopStore.open(folder, ShopStore.MODEL);
        layer = new SemanticLayer(store.engine());
    }

    @AfterEach
    void close() {
        store.close();
    }

    @Test
    void answersAgainWithoutTheEngineUnlessSwitchedOff() {
        assertThat(engineQueries(store.context())).isEqualTo(1);
        assertThat(engineQueries(store.context())).isZero();
        assertThat(engineQueries(store.context().withCache(false))).isEqualTo(1);
        assertThat(engineQueries(store.context().withAggregates(false))).isEqualTo(1);
    }

    @Test
    void tellsMeasuresMembersRolesAndCommitsApart() {
        for (int round = 0; round < 2; round++) {
            CubeView cube = sales(store.context(), Access.ALL);
            assertThat(Views.total(cube, "Amount")).isEqualTo("63.00");
            assertThat(Views.total(cube, "Customers")).isEqualTo("3");
            assertThat(Views.total(cube, "Amount", Views.under(cube, "Store", "US")))
                    .isEqualTo("39.00");
            assertThat(Views.total(cube, "Amount", Views.under(cube, "Store", "Monaco")))
                    .isEqualTo("8.00");
            assertThat(Views.total(sales(store.context(), Access.of("West")), "Amount"))
                    .isEqualTo("34.00");
        }
        store.append("sale", List.of(row("2024-01-01", 2, "ann", "64.00")));
        assertThat(Views.total(sales(store.context(), Access.ALL), "Amount")).isEqualTo("127.00");
    }

    private int engineQueries(QueryContext context) {
        CubeView cube = sales(context, Access.ALL);
        assertThat(Views.totals(cube, "Amount", Views.level(cube, "Store", "Country")))
                .containsExactly("Monaco=8.00", "US=39.00", "Unknown=16.00");
        return cube.trace().size();
    }

    private CubeView sales(QueryContext context, Access access) {
        return layer.open(context, access).findCube("Sales").orElseThrow();
    }
}
