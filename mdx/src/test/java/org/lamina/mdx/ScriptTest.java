package org.lamina.mdx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.lamina.mdx.result.CellSet;
import org.lamina.mdx.result.MdxResult;
import org.lamina.model.error.LaminaException;
import org.lamina.semantic.Access;

/**
 * Runs the scripts on the {@link Shop}. A case is {@code query} and a statement, {@code set} and a set, or {@code value}
 * and a formula, followed by its answer in lines that start with {@code >}. {@code role} holds for the cases after it.
 */
class ScriptTest {
    private static final Pattern CASE = Pattern.compile("(?m)^(query|set|value|role) (.*(?:\\n  .*)*)((?:\\n>.*)*)");
    private static final String ERROR = "error: ";

    private static Shop shop;

    @BeforeAll
    static void open(@TempDir Path folder) {
        shop = new Shop(folder);
    }

    @AfterAll
    static void close() {
        shop.close();
    }

    @TestFactory
    Stream<DynamicTest> visitingEveryCellWithAggregates() {
        return scripts(new MdxService(), true);
    }

    @TestFactory
    Stream<DynamicTest> startingFromTheFactsWithoutAggregates() {
        return scripts(new MdxService(0), false);
    }

    private static Stream<DynamicTest> scripts(MdxService service, boolean useAggregates) {
        List<DynamicTest> tests = new ArrayList<>();
        for (String name : List.of("navigation", "sets", "values", "queries", "mistakes")) {
            MdxSession session = new MdxSession();
            Access access = Access.ALL;
            String script = Shop.resource(name + ".script");
            assertThat(CASE.matcher(script).replaceAll("").lines())
                    .allMatch(line -> line.isEmpty() || line.startsWith("#"));
            for (Matcher found = CASE.matcher(script); found.find(); ) {
                String kind = found.group(1);
                String text = found.group(2);
                List<String> expected = found.group(3)
                        .strip()
                        .lines()
                        .map(line -> line.substring(1).strip())
                        .toList();
                access = kind.equals("role") ? Access.of(text) : access;
                Access role = access;
                Function<String, MdxResult> run = mdx -> service.execute(
                        MdxRequest.of(shop.catalog(role, useAggregates), mdx).withSession(session));
                if (!kind.equals("role")) {
                    tests.add(DynamicTest.dynamicTest(name + ": " + text, () -> check(run, kind, text, expected)));
                }
            }
        }
        return tests.stream();
    }

    private static void check(Function<String, MdxResult> run, String kind, String text, List<String> expected) {
        if (expected.get(0).startsWith(ERROR)) {
            assertThatThrownBy(() -> answer(run, kind, text), text)
                    .isInstanceOf(LaminaException.class)
                    .hasMessageContaining(expected.get(0).substring(ERROR.length()));
        } else {
            assertThat(answer(run, kind, text)).as(text).isEqualTo(expected);
        }
    }

    private static List<String> answer(Function<String, MdxResult> run, String kind, String text) {
        return switch (kind) {
            case "set" ->
                List.of(String.join(
                        ", ",
                        Results.tuples(((CellSet) run.apply("SELECT " + text + " ON 0 FROM Sales"))
                                .axes()
                                .get(0))));
            case "value" ->
                List.of(Results.value((CellSet) run.apply(
                        "WITH MEMBER Measures.Result AS " + text + " SELECT Measures.Result ON 0 FROM Sales")));
            default -> Results.lines(run.apply(text));
        };
    }
}
