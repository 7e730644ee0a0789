package org.lamina.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.lamina.engine.Shop.path;
import static org.lamina.engine.TestStore.row;
import static org.lamina.model.expression.Expressions.call;
import static org.lamina.model.expression.Expressions.literal;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lamina.engine.query.Cancellation;
import org.lamina.engine.query.CubeQuery;
import org.lamina.engine.query.CubeResult;
import org.lamina.engine.query.QueryContext;
import org.lamina.model.expression.Aggregation;
import org.lamina.model.expression.Aggregator;
import org.lamina.model.expression.Expression;
import org.lamina.model.expression.Expressions;
import org.lamina.model.expression.Operator;
import org.lamina.model.type.DataType;
import org.lamina.store.segment.Segment;
import org.lamina.store.snapshot.TableSnapshot;

class EngineTest {
    private static final Expression AMOUNT = path(DataType.decimal(18, 2), "amount");
    private static final Expression UNITS = path(DataType.INTEGER, "units");
    private static final Expression TICKET = path(DataType.BIGINT, "ticket");
    private static final Expression YEAR = call(Operator.YEAR, path(DataType.TIMESTAMP, "at"));
    private static final Expression CATEGORY = path(DataType.TEXT, "product", "category", "name");

    private TestStore store;

    @BeforeEach
    void fill(@TempDir Path folder) {
        store = new TestStore(folder, Shop.MODEL)
                .append("category", List.of(row("a", "Drink"), row("b", "Food")))
                .append("product", List.of(row(1, "Acme", 1, "a"), row(2, "Best", 2, "b")))
                .append(
                        "sale",
                        List.of(
                                row("2023-05-01T10:00", 1, "web", 2, "1.50", 1),
                                row("2023-05-02T10:00", 1, "web", 0, "2.00", 2)))
                .append("sale", List.of(row("2024-05-01T10:00", 2, "web", 4, "4.00", 3)));
    }

    @AfterEach
    void close() {
        store.close();
    }

    @Test
    void aFilterOnTimePrunesAndAnAggregateServesTheRest() {
        CubeResult result = sum(AMOUNT, call(Operator.EQUAL, YEAR, literal(2023)), CATEGORY);

        assertThat(result.measures().get(0).value(0)).isEqualTo(new BigDecimal("3.50"));
        assertThat(result.report().prunedSegments()).isEqualTo(1);
        assertThat(result.report().reads()).singleElement().satisfies(read -> {
            assertThat(read.aggregate()).isPresent();
            assertThat(read.rows()).isEqualTo(1);
        });
    }

    @Test
    void aNewDimensionRowKeepsAggregatesAndAChangedOneRebuildsOnlyThoseThatReadIt() {
        List<String> before = aggregateFiles();
        store.append("product", List.of(row(3, "Core", 1, "a")));
        assertThat(aggregateFiles()).isEqualTo(before);

        store.replace("category", List.of(row("a", "Drink"), row("b", "Snack")));
        assertThat(aggregateFiles()).hasSameSizeAs(before).isNotEqualTo(before).containsAnyElementsOf(before);
    }

    @Test
    void aSumPastSixtyFourBitsIsExact() {
        store.append("sale", Collections.nCopies(100, row("2024-05-01T10:00", 2, "web", 1, "9999999999999999.99", 1)));

        assertThat(sum(AMOUNT, Expressions.TRUE).measures().get(0).value(0))
                .isEqualTo(new BigDecimal("1000000000000000006.50"));
    }

    @Test
    void aRowThatOverflowsFailsTheQuery() {
        store.append("sale", List.of(row("2024-05-01T10:00", 2, "web", 1, "1", Long.MAX_VALUE)));

        for (Operator operator : List.of(Operator.ADD, Operator.MULTIPLY)) {
            assertThatThrownBy(() -> sum(call(operator, TICKET, literal(2)), Expressions.TRUE))
                    .hasMessageContaining("overflows");
        }
    }

    @Test
    void aDivisionByZeroFailsUnlessAFilterGuardsIt() {
        Expression price = call(Operator.DIVIDE, AMOUNT, UNITS);

        assertThatThrownBy(() -> sum(price, Expressions.TRUE)).hasMessageContaining("division by zero");
        assertThat(sum(price, call(Operator.NOT_EQUAL, UNITS, literal(0)))
                        .measures()
                        .get(0)
                        .value(0))
                .isEqualTo(1.75);
    }

    @Test
    void aQueryStopsAtItsMemoryLimitOrWhenCancelled() {
        CubeQuery query = new CubeQuery("sale", Expressions.TRUE, List.of(AMOUNT), List.of(Aggregation.COUNT_ROWS));
        QueryContext context = store.context();
        QueryContext small = new QueryContext(context.snapshot(), true, true, 16, new Cancellation());
        context.cancellation().cancel("Stopped.");

        assertThatThrownBy(() -> store.engine().aggregate(query, small)).hasMessageContaining("of memory");
        assertThatThrownBy(() -> store.engine().aggregate(query, context)).hasMessage("Stopped.");
    }

    private CubeResult sum(Expression value, Expression filter, Expression... keys) {
        return store.engine()
                .aggregate(
                        new CubeQuery("sale", filter, List.of(keys), List.of(new Aggregation(Aggregator.SUM, value))),
                        store.context());
    }

    private List<String> aggregateFiles() {
        TableSnapshot sale = store.context().snapshot().table("sale");
        return sale.segments().stream()
                .flatMap(segment -> sale.aggregates(segment).stream())
                .map(Segment::id)
                .toList();
    }
}
