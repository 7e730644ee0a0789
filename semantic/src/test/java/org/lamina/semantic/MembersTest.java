package org.lamina.semantic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.lamina.engine.TestStore.row;
import static org.lamina.semantic.Views.cube;
import static org.lamina.semantic.Views.find;
import static org.lamina.semantic.Views.hierarchy;
import static org.lamina.semantic.Views.level;
import static org.lamina.semantic.Views.uniqueNames;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lamina.engine.TestStore;

class MembersTest {
    @TempDir
    Path folder;

    @Test
    void listsMembersInHierarchicalOrderWithUniqueNames() {
        try (TestStore store = ShopStore.open(folder, ShopStore.MODEL)) {
            HierarchyView stores = hierarchy(cube(store, "Sales", Access.ALL), "Store");
            assertThat(uniqueNames(stores))
                    .map(name -> name.replace("[Store].[Store].", ""))
                    .containsExactly(
                            "[All]",
                            "[Monaco]",
                            "[Monaco].[Monaco].[Monte Carlo]",
                            "[US]",
                            "[US].[CA]",
                            "[US].[CA].[LA]",
                            "[US].[CA].[SF]",
                            "[US].[WA]",
                            "[US].[WA].&[3]",
                            "[US].[WA].&[4]",
                            "[Unknown]",
                            "[Unknown].[Unknown].[Unknown]");
            Members members = stores.members();
            assertThat(members.children(0)).containsExactly(1, 3, 10);
            assertThat(members.children(1)).containsExactly(2);
            assertThat(members.end(3)).isEqualTo(10);
            assertThat(members.depth(2)).isEqualTo(3);
            assertThat(members.parent(6)).isEqualTo(4);
            assertThat(members.property(6, 0)).isEqualTo(20L);
            assertThat(members.property(9, 0)).isNull();
        }
    }

    @Test
    void findsMembersByNameAndKey() {
        try (TestStore store = ShopStore.open(folder, ShopStore.MODEL)) {
            CubeView cube = cube(store, "Sales", Access.ALL);
            HierarchyView stores = hierarchy(cube, "Store");
            assertThat(find(stores, "all", "us", "ca")).isEqualTo(4);
            assertThat(find(stores, "US", "WA", "&4")).isEqualTo(9);
            assertThat(find(stores, "Monaco", "Monte Carlo")).isEqualTo(2);
            assertThat(find(stores, "Monaco", "Monaco", "Monte Carlo")).isEqualTo(2);
            assertThat(find(stores, "Monaco", "Monaco")).isEqualTo(Members.NONE);
            assertThat(find(stores, "US", "LA")).isEqualTo(Members.NONE);
            assertThat(find(stores, "US", "WA", "&four")).isEqualTo(Members.NONE);
            LevelView cities = level(cube, "Store", "City");
            assertThat(stores.members().named(cities, "KENT")).isEqualTo(8);
            assertThat(stores.members().keyed(cities, List.of("CA", "2"))).isEqualTo(6);
            assertThat(stores.members().keyed(cities, List.of("WA", "2"))).isEqualTo(Members.NONE);
        }
    }

    @Test
    void followsMondriansNames() {
        try (TestStore store = ShopStore.open(folder, ShopStore.MODEL + "naming: mondrian")) {
            CubeView cube = cube(store, "Sales", Access.ALL);
            assertThat(uniqueNames(hierarchy(cube, "Kind")))
                    .containsExactly(
                            "[Store.Kind].[All Store.Kinds]",
                            "[Store.Kind].[#null]",
                            "[Store.Kind].[big]",
                            "[Store.Kind].[small]");
            assertThat(hierarchy(cube, "Store").uniqueName()).isEqualTo("[Store]");
        }
    }

    @Test
    void hidesWhatOnlyUnmatchedKeysMakeButCountsItsFacts() {
        String model = """
                name: Shop
                naming: mondrian
                hide_unmatched: true
                tables:
                  country: {key: id, columns: {id: integer, name: text}}
                  store: {key: id, columns: {id: integer, country_id: integer, name: text}, references: {country_id: country}}
                  sale: {columns: {store_id: integer, units: integer}, references: {store_id: store}}
                cubes:
                  Sales:
                    fact: sale
                    dimensions:
                      Store:
                        via: store_id
                        all_level: World
                        all_caption: Everywhere
                        levels: {Country: country_id.name, Store: {key: id, name: name}}
                    measures: {Units: {sum: units}}
                roles:
                  Swiss: {cubes: {Sales: {hierarchies: {Store: {members: [allow: [ch]]}}}}}
                """;
        try (TestStore store = new TestStore(folder, model)
                .append("country", List.of(row(1, "CH")))
                .append("store", List.of(row(1, 1, "Bern"), row(2, 1, null), row(3, 9, "Lost")))
                .append("sale", List.of(row(1, 1), row(2, 2), row(3, 4), row(99, 8)))) {
            CubeView cube = cube(store, "Sales", Access.ALL);

            assertThat(uniqueNames(hierarchy(cube, "Store")))
                    .containsExactly(
                            "[Store].[All Stores]", "[Store].[CH]", "[Store].[CH].[Bern]", "[Store].[CH].[#null]");
            assertThat(Views.totals(cube, "Units", level(cube, "Store", "Country")))
                    .containsExactly("CH=3");
            assertThat(Views.totals(cube, "Units", level(cube, "Store", "World")))
                    .containsExactly("All Stores=15");
            assertThat(hierarchy(cube, "Store").members().caption(0)).isEqualTo("Everywhere");
            assertThat(Views.total(cube(store, "Sales", Access.of("Swiss")), "Units"))
                    .as("Mondrian's grants match in any letter case")
                    .isEqualTo("3");
        }
    }

    @Test
    void withholdsALevelInEveryHierarchyOfTheDimension() {
        String role = "  Monthly: {cubes: {Sales: {hierarchies: {Date: {bottom: Month}}}}}\n";
        try (TestStore store = ShopStore.open(folder, ShopStore.MODEL + role)) {
            CubeView cube = cube(store, "Sales", Access.of("Monthly"));

            assertThat(hierarchy(cube, "Fiscal").levels())
                    .last()
                    .extracting(LevelView::name)
                    .isEqualTo("Month");
            assertThat(hierarchy(cube, "Weeks").levels())
                    .last()
                    .extracting(LevelView::name)
                    .isEqualTo("Week");
            assertThat(cube.facts().get(0).columns())
                    .map(Facts.FlatColumn::name)
                    .contains("Month")
                    .doesNotContain("Day");
        }
    }

    @Test
    void listsWholeYearsOfEachCalendar() {
        try (TestStore store = ShopStore.open(folder, ShopStore.MODEL)) {
            CubeView cube = cube(store, "Sales", Access.ALL);
            assertThat(hierarchy(cube, "Date").members().at(level(cube, "Date", "Day")))
                    .hasSize(365 + 366 + 1);
            assertThat(uniqueNames(hierarchy(cube, "Fiscal")))
                    .contains(
                            "[Date].[Fiscal].[2024].[2024-Q1].[2023-07].[2023-07-01]",
                            "[Date].[Fiscal].[2025].[2025-Q4].[2025-06].[2025-06-30]");
            assertThat(uniqueNames(hierarchy(cube, "Weeks"))).contains("[Date].[Weeks].[2025].[2025-W01].[2024-12-30]");
        }
    }

    @Test
    void keepsMembersUntilTheirRowsChange() {
        try (TestStore store = ShopStore.open(folder, ShopStore.MODEL)) {
            SemanticLayer layer = new SemanticLayer(store.engine());
            Supplier<int[]> cities = () -> {
                CubeView cube = layer.open(store.context(), Access.ALL)
                        .findCube("Sales")
                        .orElseThrow();
                return hierarchy(cube, "Store").members().at(level(cube, "Store", "City"));
            };
            int[] before = cities.get();
            store.append("sale", List.of(row("2024-02-02", 1, "dee", "1.00")));
            assertThat(cities.get()).isSameAs(before);
            store.append(
                    "store", List.of(row(99, "US", "OR", "Bend", 1, "big"), row(98, "US", "OR", "Salem", 1, "big")));
            assertThat(cities.get()).as("two more, and no unknown one").hasSize(before.length + 1);
        }
    }

    @Test
    void findsAmongManySiblings() {
        try (TestStore store = ShopStore.open(folder, ShopStore.MODEL)) {
            store.append(
                    "store",
                    IntStream.range(100, 10_100)
                            .mapToObj(id -> row(id, "Chile", "Sur", "Town " + id, id, "big"))
                            .toList());
            HierarchyView stores = hierarchy(cube(store, "Sales", Access.ALL), "Store");
            assertThat(stores.members().key(find(stores, "Chile", "Sur", "town 7777")))
                    .isEqualTo(7777L);
            assertThat(find(stores, "Chile", "Sur", "LA")).isEqualTo(Members.NONE);
        }
    }

    @Test
    void takesTheDefaultMemberFromTheModel() {
        String model = ShopStore.MODEL.replace(
                "{levels: {Customer: customer}}", "{all: false, default: bob, levels: {Customer: customer}}");
        try (TestStore store = ShopStore.open(folder, model)) {
            HierarchyView customers = hierarchy(cube(store, "Sales", Access.ALL), "Customer");
            assertThat(customers.hasAll()).isFalse();
            assertThat(customers.members().name(customers.defaultMember())).isEqualTo("bob");
            assertThat(Views.total(cube(store, "Sales", Access.of("West")), "Amount"))
                    .as("a hidden hierarchy stays at its default")
                    .isEqualTo("32.00");
        }
    }

    @Test
    void refusesParentsThatRunInACircle() {
        String model =
                ShopStore.MODEL.replace("attributes: {Kind: kind}", "attributes: {Kind: {key: id, parent: size}}");
        try (TestStore store = ShopStore.open(folder, model)) {
            store.append("store", List.of(row(6, "", "", "", 7, ""), row(7, "", "", "", 6, "")));
            assertThatThrownBy(hierarchy(cube(store, "Sales", Access.ALL), "Kind")::members)
                    .hasMessageContaining("key 6 run in a circle");
        }
    }
}
