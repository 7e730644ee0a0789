package org.lamina.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lamina.engine.query.Cancellation;
import org.lamina.engine.query.QueryContext;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class LimitsTest {
    private static final String MANY_ROWS = " from sale a, sale b";

    private Shop shop;

    @BeforeAll
    void open(@TempDir Path folder) throws SQLException {
        shop = new Shop(folder, 4, "");
    }

    @AfterAll
    void close() throws SQLException {
        shop.close();
    }

    private List<List<Object>> inTwoMegabytes(String query) {
        return shop.ask(
                SqlRequest.of(query),
                new QueryContext(shop.store.context().snapshot(), true, true, 2 << 20, new Cancellation()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select a.sale_id # order by a.amount - b.amount",
                "select distinct a.sale_id, b.sale_id #",
                "select a.sale_id, b.sale_id # union select 1, 2",
                "select rank() over (order by a.amount) #",
                "select median(a.amount) #"
            })
    void aStatementThatNeedsTooMuchMemoryFailsAlone(String query) {
        assertThatThrownBy(() -> inTwoMegabytes(query.replace("#", MANY_ROWS))).hasMessageContaining("2 MB of memory");
    }

    @Test
    void rowsThatStreamAndTheTopFewNeedNoMemory() {
        assertThat(inTwoMegabytes("select a.sale_id" + MANY_ROWS)).hasSize(90_000);
        assertThat(inTwoMegabytes("select a.sale_id + b.sale_id" + MANY_ROWS + " order by 1 desc limit 2"))
                .containsExactly(List.of(598L), List.of(597L));
    }

    @Test
    void aSubqueryForEachRowDoesNotPileUp() {
        assertThat(
                        inTwoMegabytes(
                                "select sum(case when 0 in (select b.sale_id from sale b where b.sale_id <= a.sale_id) then 1 end) from sale a"))
                .containsExactly(List.of(300L));
    }

    @Test
    void cancellingStopsAResultThatIsBeingRead() {
        QueryContext context = shop.store.context();
        try (SqlResult result = shop.sql.query(SqlRequest.of("select a.sale_id" + MANY_ROWS), context)) {
            assertThat(result.next()).isNotNull();
            context.cancellation().cancel("Enough.");
            assertThatThrownBy(result::next).hasMessage("Enough.");
        }
    }

    @Test
    void refusesStatementsThatAreTooLongOrTooDeep() {
        assertThatThrownBy(() -> shop.ask("select 1" + " ".repeat(SqlService.LONGEST_STATEMENT)))
                .hasMessageContaining("characters");
        assertThatThrownBy(() -> shop.ask("select " + "(".repeat(20_000) + "1" + ")".repeat(20_000)))
                .hasMessageContaining("nested too deeply");
    }

    @Test
    void takesLongListsAndManyLayers() {
        String ids = IntStream.range(200, 5200).mapToObj(Integer::toString).collect(Collectors.joining(","));
        assertThat(shop.ask("select count(*) from sale where sale_id in (" + ids + ")"))
                .containsExactly(List.of(100L));
        String alternatives = IntStream.range(297, 2000)
                .mapToObj(id -> "(sale_id = " + id + " and sale_id > 0)")
                .collect(Collectors.joining(" or "));
        assertThat(shop.ask("select count(*) from sale where " + alternatives)).containsExactly(List.of(3L));
        String layered = "select sale_id x from sale where sale_id = 1";
        for (int layer = 0; layer < 40; layer++) {
            layered = "select x + x as x from (" + layered + ") t";
        }
        assertThat(shop.ask(layered)).containsExactly(List.of(1L << 40));
    }
}
