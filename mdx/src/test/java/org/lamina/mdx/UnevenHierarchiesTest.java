package org.lamina.mdx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.lamina.engine.TestStore.row;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lamina.engine.TestStore;
import org.lamina.semantic.Access;
import org.lamina.semantic.SemanticLayer;

/** Hierarchies that lack a level in some branches, or an All member. */
class UnevenHierarchiesTest {
    private static final String MODEL = """
            name: Uneven
            tables:
              fact: {columns: {country: text, state: text, city: text, season: text, half: text, n: integer}}
            cubes:
              Facts:
                fact: fact
                dimensions:
                  Place: {levels: {Country: country, State: {key: state, hide_if: parent_name}, City: city}}
                  Time: {all: false, levels: {Season: season, Half: half}}
                measures: {N: {sum: n}}
            """;

    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"analysis_services", "mondrian"})
    void theLeavesDownToALevelCoverEveryBranch(String naming) {
        try (TestStore store = open(naming)) {
            assertThat(
                            lines(
                                    store,
                                    "SELECT Descendants(Place.Country.AllMembers, Place.State, LEAVES) ON 0 FROM Facts WHERE Time.Season.Members"))
                    .containsExactly("| IL | CA | Washington", "| 3 | 20 | 8");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"analysis_services", "mondrian"})
    void aSubselectIsTotalledWithoutAnAllMember(String naming) {
        String from = " FROM (SELECT {Time.a.early, Time.b} ON 0 FROM Facts)";
        try (TestStore store = open(naming)) {
            assertThat(lines(store, "SELECT" + from)).containsExactly("| 13");
            assertThat(lines(store, "SELECT NON EMPTY Place.Country.Members ON 0" + from))
                    .containsExactly("| IL | US", "| 1 | 12");
            assertThat(lines(store, "SELECT TopCount(Place.Country.Members, 1, Measures.N) ON 0" + from))
                    .containsExactly("| US", "| 12");
            assertThat(lines(store, "SELECT Time.Season.Members ON 0" + from)).containsExactly("| a | b", "| 1 | 12");
            assertThat(lines(store, "SELECT" + from + " WHERE Time.b")).containsExactly("| 12");
            assertThat(lines(store, "DRILLTHROUGH SELECT" + from + " RETURN Measures.N"))
                    .containsExactlyInAnyOrder("N", "1", "4", "8");
        }
    }

    private TestStore open(String naming) {
        return new TestStore(folder, "naming: " + naming + "\n" + MODEL)
                .append(
                        "fact",
                        List.of(
                                row("IL", "IL", "Haifa", "a", "early", 1),
                                row("IL", "IL", "Eilat", "a", "late", 2),
                                row("US", "CA", "Fresno", "b", "early", 4),
                                row("US", "US", "Washington", "b", "late", 8),
                                row("US", "CA", "Fresno", "c", "early", 16)));
    }

    private static List<String> lines(TestStore store, String mdx) {
        return Results.lines(new MdxService()
                .execute(MdxRequest.of(new SemanticLayer(store.engine()).open(store.context(), Access.ALL), mdx)));
    }
}
