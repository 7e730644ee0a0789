package org.lamina.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ViewsAndRolesTest {
    private static final String MORE_MODEL = """
              Refunds:
                fact: refund
                dimensions:
                  Product:
                    via: product_id
                    levels: {Category: category_id.name, Brand: brand, Product: {key: product_id, name: name}}
                measures:
                  Refunded: {sum: amount}
              Trade:
                combines: [Sales, Refunds]
              Acme:
                fact: sale
                dimensions:
                  Brand: {via: product_id, levels: {Brand: brand}, default: [acme]}
                measures:
                  Amount: {sum: amount}
            roles:
              brandless:
                cubes:
                  Acme: {hierarchies: {Brand: none}}
              january:
                cubes:
                  Sales:
                    hidden_measures: [Turnover]
                    hierarchies:
                      Date: {members: [allow: ["2024", 2024-Q1, 2024-01]]}
                      Product: {bottom: Brand}
            """;

    private Shop shop;

    @BeforeAll
    void open(@TempDir Path folder) throws SQLException {
        shop = new Shop(folder, 3, MORE_MODEL);
    }

    @AfterAll
    void close() throws SQLException {
        shop.close();
    }

    private List<List<Object>> asRole(String query) {
        return shop.ask(SqlRequest.of(query).withRole(Optional.of("january")), shop.store.context());
    }

    @Test
    void aViewKeepsEveryFactAndUsesAggregates() throws SQLException {
        String query =
                "select month, brand, sum(amount), sum(turnover), avg(quantity), count(distinct customers) from sales group by month, brand";
        shop.assertAgrees(query, """
                select strftime(sold_on, '%Y-%m'), brand, sum(amount), sum(amount * quantity), avg(quantity), count(distinct customer)
                from sale left join product using (product_id) group by 1, 2""");
        assertThat(shop.plan(query)).contains("reads aggregate").doesNotContain("facts");
    }

    @Test
    void aCombinedCubeIsSummedUpTableByTable() throws SQLException {
        String query =
                "select brand, sum(amount), sum(refunded), count(month) from trade where brand <> 'Bolt' group by brand";
        shop.assertAgrees(query, """
                select brand, sum(a), sum(r), count(d)
                from (select product_id, amount a, null r, sold_on d from sale union all select product_id, null, amount, null from refund)
                left join product using (product_id) where brand <> 'Bolt' group by 1""");
        assertThat(shop.plan(query))
                .contains("reads aggregate", "Engine aggregation of refund")
                .doesNotContain("Engine scan");
    }

    @Test
    void aRoleSeesOnlyItsRowsWhereverTheViewIsRead() {
        List<List<Object>> january = shop.ask("select count(*), sum(amount) from sales where month = '2024-01'");
        assertThat(january).isNotEqualTo(shop.ask("select count(*), sum(amount) from sales"));
        assertThat(asRole("select count(*), sum(amount) from sales")).isEqualTo(january);
        assertThat(
                        asRole(
                                "select (select count(*) from sales where true or month = '2024-02'), (select sum(amount) from sales)"))
                .isEqualTo(january);
        assertThat(asRole("select count(*), sum(amount) from (values 1) v left join sales on true"))
                .isEqualTo(january);
        assertThat(asRole("select distinct a.month, b.month from sales a full join sales b on a.day = b.day"))
                .containsExactly(List.of("2024-01", "2024-01"));
    }

    @Test
    void aHiddenHierarchyHoldsTheViewAtItsDefaultMember() {
        String query = "select count(*), sum(amount) from acme";
        assertThat(shop.ask(SqlRequest.of(query).withRole(Optional.of("brandless")), shop.store.context()))
                .isEqualTo(shop.ask(query + " where brand = 'acme'"))
                .isNotEqualTo(shop.ask(query));
    }

    @Test
    void theRoleIsTheCurrentUser() {
        assertThat(shop.ask("select current_user")).containsExactly(List.of("lamina"));
        assertThat(asRole("select current_user")).containsExactly(List.of("january"));
    }

    @Test
    void aRoleWithLimitsSeesNoPlan() {
        assertThatThrownBy(() -> asRole("explain select count(*) from sales where amount > 100"))
                .hasMessageContaining("cannot see a plan");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select count(*) from sales where cast(# as integer) = 1",
                "select cast(# as integer), count(*) from sales group by 1",
                "select sum(cast(# as integer)) from sales",
                "select count(*) from sales tablesample bernoulli(99) repeatable(1) where cast(# as integer) = 1",
                "select brand from sales where cast(# as integer) = 1",
                "select count(*) from (values 1) v left join sales on cast(# as integer) = 1 where amount > 0"
            })
    void noErrorTellsOfAHiddenRow(String template) {
        String query = template.replace("#", "case when month = '2024-01' then '1' else cast(day as text) end");
        assertThatThrownBy(() -> shop.ask(query)).hasMessageContaining("is not a valid integer");
        assertThat(asRole(query)).isNotEmpty();
    }

    @Test
    void hiddenNamesAreNeitherListedNorSuggested() {
        assertThat(asRole(
                        "select table_name from information_schema.tables where table_schema <> 'information_schema'"))
                .containsExactly(List.of("Sales"));
        assertThat(asRole("select column_name from information_schema.columns where table_name = 'Sales'"))
                .contains(List.of("Brand"), List.of("Amount"))
                .doesNotContain(List.of("Turnover"), List.of("Product"));
        assertThat(asRole("select * from information_schema.foreign_keys")).isEmpty();
        for (String table : List.of("sale", "refunds", "trade", "system.snapshots")) {
            assertThatThrownBy(() -> asRole("select * from " + table)).hasMessageContaining("not found");
        }
        assertThatThrownBy(() -> asRole("select turnovr from sales")).hasMessageNotContaining("Turnover");
        assertThatThrownBy(() -> asRole("select * from refunts")).hasMessageNotContainingAny("Refunds", "refund");
    }
}
