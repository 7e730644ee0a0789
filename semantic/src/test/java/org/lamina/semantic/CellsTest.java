package org.lamina.semantic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.lamina.semantic.Views.cube;
import static org.lamina.semantic.Views.hierarchy;
import static org.lamina.semantic.Views.level;
import static org.lamina.semantic.Views.total;
import static org.lamina.semantic.Views.totals;
import static org.lamina.semantic.Views.under;
import static org.lamina.semantic.Views.uniqueNames;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lamina.engine.TestStore;
import org.lamina.model.cube.Measure;

class CellsTest {
    private static TestStore store;

    @BeforeAll
    static void load(@TempDir Path folder) {
        store = ShopStore.open(folder, ShopStore.MODEL);
    }

    @AfterAll
    static void close() {
        store.close();
    }

    @Test
    void countsFactsOfNoMemberUnderUnknown() {
        CubeView cube = cube(store, "Sales", Access.ALL);
        assertThat(total(cube, "Amount")).isEqualTo("63.00");
        assertThat(totals(cube, "Amount", level(cube, "Store", "Country")))
                .containsExactly("Monaco=8.00", "US=39.00", "Unknown=16.00");
        assertThat(totals(cube, "Amount", level(cube, "Date", "Year")))
                .containsExactly("2023=1.00", "2024=30.00", "Unknown=32.00");
        assertThat(total(cube, "Customers", under(cube, "Date", "2023", "2023-Q1")))
                .isEqualTo("empty");
    }

    @Test
    void readsAggregatesWhereTheyFit() {
        CubeView cube = cube(store, "Sales", Access.ALL);
        totals(cube, "Amount", level(cube, "Date", "Quarter"), under(cube, "Store", "US"));
        assertThat(cube.trace()).singleElement().asString().contains("aggregate [Date.Month, Store.Country]");
    }

    @Test
    void groupsByFiscalYearsAndIsoWeeks() {
        CubeView cube = cube(store, "Sales", Access.ALL);
        assertThat(totals(cube, "Amount", level(cube, "Fiscal", "Fiscal Quarter")))
                .containsExactly("2024-Q2=1.00", "2024-Q3=2.00", "2025-Q1=4.00", "2025-Q2=24.00", "Unknown=32.00");
        assertThat(totals(cube, "Amount", level(cube, "Weeks", "Week")))
                .containsExactly("2023-W52=1.00", "2024-W01=2.00", "2024-W27=4.00", "2025-W01=24.00", "Unknown=32.00");
    }

    @Test
    void showsCoarserFactsOnlyDownToTheirLevels() {
        CubeView cube = cube(store, "Plan", Access.ALL);
        assertThat(totals(cube, "Budget", level(cube, "Store", "Country")))
                .containsExactly("Monaco=400", "Peru=200", "US=100");
        assertThat(totals(cube, "Budget", level(cube, "Date", "Month"))).containsExactly("2024-01=500", "2025-01=200");
        assertThat(totals(cube, "Budget", level(cube, "Date", "Day"))).isEmpty();
        assertThat(total(cube, "Budget", under(cube, "Store", "US", "CA"))).isEqualTo("empty");
        assertThat(total(cube, "Budget", under(cube, "Customer", "ann"))).isEqualTo("empty");
        assertThat(total(cube, "Budget", under(cube, "Customer", "All"))).isEqualTo("700");
        assertThat(cube.relates(Views.measure(cube, "Budget"), hierarchy(cube, "Customer")))
                .isFalse();
    }

    @Test
    void repeatsMeasuresOverHierarchiesThatTheyIgnore(@TempDir Path folder) {
        try (TestStore lenient = ShopStore.open(
                folder, ShopStore.MODEL.replace("    combines:", "    ignore_unrelated: [Budget]\n    combines:"))) {
            CubeView cube = cube(lenient, "Plan", Access.ALL);
            assertThat(totals(cube, "Budget", level(cube, "Kind", "Kind"), under(cube, "Customer", "ann")))
                    .containsExactly("big=700", "small=700", "Unknown=700");
        }
    }

    @Test
    void takesTheLastPeriodOfAnyCalendar(@TempDir Path folder) {
        String model = ShopStore.MODEL
                .replace(
                        "Customers: {distinct: customer}",
                        "Customers: {distinct: customer}\n      Closing: {sum: amount, over_time: last_non_empty}\n      Opening: {sum: amount, over_time: first}")
                .replace(
                        "  Plan:\n    combines:",
                        "  Timeless: {combines: [Sales], dimensions: [Store]}\n  Plan:\n    combines:");
        try (TestStore stock = ShopStore.open(folder, model)) {
            CubeView cube = cube(stock, "Sales", Access.ALL);
            assertThat(totals(cube, "Closing", level(cube, "Fiscal", "Fiscal Year")))
                    .containsExactly("2024=2.00", "2025=24.00", "Unknown=32.00");
            assertThat(totals(cube, "Opening", level(cube, "Fiscal", "Fiscal Year")))
                    .containsExactly("2025=4.00", "Unknown=32.00");
            assertThat(totals(cube, "Opening", level(cube, "Date", "Year"), under(cube, "Fiscal", "2025")))
                    .containsExactly("2024=4.00");
            assertThat(total(cube(stock, "Timeless", Access.ALL), "Closing")).isEqualTo("24.00");
        }
    }

    @Test
    void keepsHiddenMeasuresForTheModelsFormulas() {
        CubeView cube = cube(store, "Plan", Access.of("West"));
        assertThat(cube.measures()).map(Measure::name).containsExactly("Amount", "Budget");
        assertThat(cube.internalMeasures()).map(Measure::name).containsExactly("Customers");
    }

    @Test
    void listsTheCombinationsThatADimensionHas() {
        CubeView cube = cube(store, "Sales", Access.ALL);
        assertThat(existing(cube, level(cube, "Kind", "Kind"), under(cube, "Store", "US", "WA")))
                .containsExactly("small");
        assertThat(existing(cube, level(cube, "Store", "Country"), under(cube, "Kind", "big")))
                .containsExactly("Monaco", "US");
        assertThat(existing(cube, level(cube, "Fiscal", "Fiscal Quarter"), under(cube, "Date", "2024", "2024-Q2")))
                .containsExactly("2024-Q4");
    }

    @Test
    void totalsOnlyWhatARoleSees() {
        CubeView cube = cube(store, "Sales", Access.of("West"));
        assertThat(uniqueNames(hierarchy(cube, "Store")))
                .map(name -> name.replace("[Store].[Store].", ""))
                .containsExactly("[All]", "[US]", "[US].[CA]", "[US].[CA].[SF]");
        assertThat(cube.dimensions()).map(DimensionView::name).containsExactly("Date", "Store");
        assertThat(total(cube, "Amount")).isEqualTo("34.00");
        assertThat(totals(cube, "Amount", level(cube, "Kind", "Kind"))).containsExactly("small=34.00");
        assertThat(Views.find(hierarchy(cube, "Store"), "US", "CA", "LA")).isEqualTo(Members.NONE);
        assertThat(total(cube(store, "Plan", Access.of("West")), "Budget"))
                .as("the budget of the US covers more than the role sees")
                .isEqualTo("400");
    }

    @Test
    void followsARolesPolicyOnTotals() {
        CubeView full = cube(store, "Sales", Access.of("Full"));
        assertThat(uniqueNames(hierarchy(full, "Store"))).containsExactly("[Store].[Store].[US].[CA]");
        assertThat(total(full, "Amount", under(full, "Store", "US", "CA"))).isEqualTo("35.00");
        assertThat(Views.find(hierarchy(full, "Store"), "US")).isEqualTo(Members.NONE);

        CubeView hidden = cube(store, "Sales", Access.of("Hidden"));
        assertThat(totals(hidden, "Amount", level(hidden, "Store", "State"))).containsExactly("WA=4.00");
        assertThat(total(hidden, "Amount", under(hidden, "Store", "US"))).isEqualTo("empty");
        assertThat(total(hidden, "Amount")).isEqualTo("empty");
    }

    @Test
    void refusesARoleThatDeniesAMissingMember() {
        assertThatThrownBy(() -> total(cube(store, "Sales", Access.of("Misspelled")), "Amount"))
                .hasMessageContaining("denies a member that does not exist");
    }

    @Test
    void showsTablesOnlyToARoleWithoutLimits() {
        SemanticLayer layer = new SemanticLayer(store.engine());
        assertThat(layer.open(store.context(), Access.of("Everything")).seesTables())
                .isTrue();
        Catalog west = layer.open(store.context(), Access.of("West"));
        assertThat(west.seesTables()).isFalse();
        assertThat(west.cubes()).map(CubeView::name).containsExactly("Sales", "Plan");
        assertThatThrownBy(() -> layer.open(store.context(), Access.of("Wets")))
                .hasMessageContaining("Did you mean 'West'?");
    }

    @Test
    void listsOnlyAllowedRowsAndColumns() {
        Facts all = cube(store, "Sales", Access.ALL).facts().get(0);
        assertThat(all.columns())
                .map(Facts.FlatColumn::name)
                .containsExactly(
                        "Year",
                        "Quarter",
                        "Month",
                        "Day",
                        "Fiscal Year",
                        "Fiscal Quarter",
                        "ISO Year",
                        "Week",
                        "Country",
                        "State",
                        "City",
                        "Kind",
                        "Customer",
                        "Amount",
                        "Customers");
        assertThat(cube(store, "Sales", Access.of("West")).facts().get(0).columns())
                .map(Facts.FlatColumn::name)
                .doesNotContain("Customer", "Customers");

        Facts full = cube(store, "Sales", Access.of("Full")).facts().get(0);
        assertThat(full.columns()).map(Facts.FlatColumn::name).contains("State").doesNotContain("Country", "City");
        assertThat(full.scan(List.of(), List.of(full.columns().get(0).value())).nextBatch())
                .as("the sales of SF")
                .isEqualTo(2);
    }

    private static List<String> existing(CubeView cube, LevelView level, Restriction restriction) {
        int[] members =
                cube.existing(List.of(Grouping.by(level)), List.of(restriction)).members(0);
        return Arrays.stream(members)
                .sorted()
                .mapToObj(level.hierarchy().members()::name)
                .toList();
    }
}
