package org.lamina.mdx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lamina.semantic.Access;

/** What a role gets of the model's formulas that name what it may not see. */
class DeniedFormulasTest {
    private static final String CALCULATIONS = """
                members:
                  "[Store].[CH].[Twice Gap]": {mdx: "2 * [Store].[CH].[Gap]"}
                  "[Store].[CH].[Gap]": {mdx: "[Store].[CH].[Bern] - [Store].[FR].[Lyon]"}
                  "[Store].[CH].[Both]": {mdx: "[Store].[CH].[Bern] + [Store].[CH].[Zurich]"}
                  "[Customer].[Late]": {mdx: "StrToMember('[Store].[FR].[Lyon]')"}
                sets:
                  Rivals: {mdx: "{[Store].[CH].[Bern], [Store].[FR].[Lyon]}"}
            """;
    private static final Access SWISS = Access.of("Swiss");
    private static final MdxService SERVICE = new MdxService();

    private static Shop shop;

    @BeforeAll
    static void open(@TempDir Path folder) {
        shop = new Shop(folder, model -> model.replace("    sets:\n", CALCULATIONS));
    }

    @AfterAll
    static void close() {
        shop.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "AddCalculatedMembers(Store.CH.Children)",
                "Store.City.AllMembers",
                "Except(DrilldownLevel({Store.CH}, INCLUDE_CALC_MEMBERS), {Store.CH})"
            })
    void listsLeaveThemOut(String set) {
        String query = "SELECT " + set + " ON 0 FROM Sales";
        assertThat(lines(SWISS, query)).containsExactly("| Bern | Zurich | Both", "| 67 | 20 | 87");
        assertThat(lines(Access.ALL, query).getFirst()).contains("| Twice Gap", "| Gap");
    }

    @Test
    void noFailureQuotesTheDeniedName() {
        assertThatThrownBy(() -> lines(SWISS, "SELECT Store.CH.Gap ON 0 FROM Sales"))
                .hasMessageContaining("has no [Store].[CH].[Gap].")
                .hasMessageNotContainingAny("FR", "Lyon", "'Gap'");
        assertThatThrownBy(() -> lines(SWISS, "SELECT Rivals ON 0 FROM Sales"))
                .hasMessage("A formula of the model names something that this role may not see.");
        assertThat(lines(SWISS, "SELECT Customer.Late ON 0 FROM Sales").getLast())
                .contains("may not see")
                .doesNotContain("FR");
    }

    private static List<String> lines(Access access, String mdx) {
        return Results.lines(SERVICE.execute(MdxRequest.of(shop.catalog(access, true), mdx)));
    }
}
