package org.lamina.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.lamina.model.error.LaminaException;
import org.lamina.model.type.Values;

/**
 * Runs the statements of the scripts beside this class. Each must give DuckDB's answer on every path, unless lines under it
 * say otherwise: {@code duckdb:} its spelling there, {@code row:} each row of the answer, {@code error:} part of the
 * message, {@code plan:} part of its plan, {@code not in plan:} what that must lack.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ScriptTest {
    private Shop shop;

    @BeforeAll
    void open(@TempDir Path folder) throws SQLException {
        shop = new Shop(folder, 1, "");
    }

    @AfterAll
    void close() throws SQLException {
        shop.close();
    }

    @TestFactory
    Stream<DynamicTest> scripts() throws IOException {
        List<String> cases = new ArrayList<>();
        for (String name : List.of(
                "joins", "groups", "functions", "subqueries", "windows", "json", "digits", "tools", "mistakes")) {
            String script = Resources.toString(Resources.getResource(ScriptTest.class, name + ".txt"), UTF_8);
            Splitter.onPattern("\n(?! )")
                    .omitEmptyStrings()
                    .splitToStream(script)
                    .filter(text -> !text.startsWith("#"))
                    .forEach(cases::add);
        }
        return cases.stream()
                .map(text -> DynamicTest.dynamicTest(text.lines().findFirst().orElseThrow(), () -> check(text)));
    }

    private void check(String text) throws SQLException {
        String query = text.lines().findFirst().orElseThrow();
        List<String> errors = notes(text, "error");
        if (!errors.isEmpty()) {
            for (SqlRequest request :
                    List.of(SqlRequest.of(query), SqlRequest.of(query).withoutPushDown())) {
                assertThatThrownBy(() -> shop.ask(request, shop.store.context()))
                        .isInstanceOf(LaminaException.class)
                        .hasMessageContainingAll(errors.toArray(String[]::new));
            }
            return;
        }
        if (notes(text, "row").isEmpty()) {
            shop.assertAgrees(query, notes(text, "duckdb").stream().findFirst().orElse(query));
        } else {
            assertThat(shop.ask(query).stream().map(ScriptTest::spelled)).containsExactlyElementsOf(notes(text, "row"));
        }
        notes(text, "plan").forEach(part -> assertThat(shop.plan(query)).contains(part));
        notes(text, "not in plan").forEach(part -> assertThat(shop.plan(query)).doesNotContain(part));
    }

    private static String spelled(List<Object> row) {
        return row.stream()
                .map(value -> value == null ? "NULL" : Values.toText(value))
                .collect(Collectors.joining(" | "));
    }

    private static List<String> notes(String text, String kind) {
        String prefix = "  " + kind + ": ";
        return text.lines()
                .filter(line -> line.startsWith(prefix))
                .map(line -> line.substring(prefix.length()))
                .toList();
    }
}
