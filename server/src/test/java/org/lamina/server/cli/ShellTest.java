package org.lamina.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.lamina.server.jdbc.ServedShop.ENDLESS;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.jline.terminal.Size;
import org.jline.terminal.impl.LineDisciplineTerminal;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lamina.clients.api.Lamina;
import org.lamina.clients.api.LaminaClient;
import org.lamina.clients.api.Query;
import org.lamina.server.Shop;
import org.lamina.server.jdbc.ServedShop;
import org.lamina.server.output.Format;

/** {@code lamina sql} and {@code lamina mdx} without a query. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ShellTest {
    private ServedShop shop;

    @BeforeAll
    void start(@TempDir Path folder) throws IOException {
        shop = new ServedShop(folder);
    }

    @AfterAll
    void stop() throws IOException {
        shop.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void runsAPipedScriptUpToItsFirstMistake(boolean remote) {
        String place = remote
                ? "--url=" + shop.server.url()
                : "--data=" + shop.server.store().folder();
        assertThat(pipe("""
                \uFEFF-- it's a comment; and no statement
                select 'a;
                \\b' as "x;y"; ; /* ; */ select 2 as n;
                \\format json
                select count(*) as n from sale""", "sql", place, "--format=csv").ok()).isEqualTo("x;y\n\"a;\n\\b\"\nn\n2\n[\n{\"n\":3}\n]\n");

        Shop.Ended failed =
                pipe("select 1 as a;\n\nselect amont from sale;\nselect 2 as b;", "sql", place, "--format=csv");
        assertThat(failed.status()).isEqualTo(1);
        assertThat(failed.out()).isEqualTo("a\n1\n");
        assertThat(failed.err()).contains("line 3 of the input", "Did you mean 'amount'?");

        assertThat(pipe(
                                "with member measures.[it's]];] as 7 select measures.[it's]];] on 0 from sales;\nexit\nnonsense",
                                "mdx",
                                place,
                                "--format=csv")
                        .ok())
                .isEqualTo("it's];\n7\n");
        assertThat(pipe("\\fromat csv", "sql", place).failedWith(2)).contains("no command \\fromat");
        assertThat(pipe("/* select 1;", "sql", place).failedWith(1)).contains("inside a comment");
    }

    @Test
    void completesNamesAndRemembersStatements(@TempDir Path home) throws Exception {
        String first = type(
                Query.SQL,
                home,
                "\\format csv\rselect amont from sale;\rselect max(chan\t) as m\rfrom sale where id != 1;\r");
        assertThat(first).contains("Did you mean 'amount'?", "m\n1899-12-31 23:59:59\n");
        // The line before the last, which ended that session.
        assertThat(type(Query.SQL, home, "\u0010\u0010\r")).contains("1899-12-31 23:59:59");
        assertThat(type(Query.MDX, home, "select [meas\t.[A\t on 0, [Prod\t.[Ac\t on 1 from [Sa\t;\r"))
                .contains("Acme", "10.1");
    }

    @Test
    void offersOnlyWhatTheRoleSees() {
        Lamina lamina = new LaminaClient(shop.server.url());
        assertThat(Completions.of(Query.SQL, lamina, null).offer("select  from product", ""))
                .contains("brand", "sale", "Sales", "DATE_TRUNC", "MEDIAN", "SELECT")
                .doesNotContain("sold_on");
        assertThat(Completions.of(Query.SQL, lamina, "acme").offer("", ""))
                .contains("Sales")
                .doesNotContain("sale");
        assertThat(Completions.of(Query.MDX, lamina, "acme").offer("", "[Product].[a.b"))
                .contains("[Product].[Acme]", "[Product].[Brand]", "[Product].Children")
                .noneMatch(name -> name.contains("Zoë"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aStatementCanBeCancelled(boolean remote) throws Exception {
        Lamina lamina = remote ? new LaminaClient(shop.server.url()) : shop.server.lamina();
        StringWriter out = new StringWriter();
        Session session = session(Query.SQL, lamina, new Shell(Map.of(), out, out));
        FutureTask<Boolean> running = new FutureTask<>(() -> session.run(new Script.Entry(ENDLESS, 1)));
        new Thread(running).start();
        while (!running.isDone()) {
            Thread.sleep(200);
            session.cancel();
        }
        assertThatThrownBy(running::get).hasMessageContaining("The statement was cancelled.");
        assertThat(session.run(new Script.Entry("select 6 * 7", 1))).isTrue();
        assertThat(out.toString()).contains("42");
    }

    /** Returns the results and the messages of a session in which these keys are pressed. */
    private String type(String language, Path home, String keys) throws IOException {
        StringWriter out = new StringWriter();
        Shell shell = new Shell(Map.of("HOME", home.toString()), out, out);
        Lamina lamina = shop.server.lamina();
        try (LineDisciplineTerminal terminal =
                new LineDisciplineTerminal("test", "xterm", OutputStream.nullOutputStream(), UTF_8)) {
            terminal.setSize(Size.of(120, 40));
            terminal.enterRawMode();
            terminal.processInputBytes((keys + "\\quit\r").getBytes(UTF_8));
            new Prompt(language, session(language, lamina, shell), Completions.of(language, lamina, null), shell)
                    .run(terminal);
        }
        return out.toString();
    }

    private static Session session(String language, Lamina lamina, Shell shell) {
        return new Session(
                lamina,
                (text, explain, forPeople) -> new Query(language, text, null, false, explain, forPeople, false, null),
                Format.TABLE,
                false,
                shell);
    }

    private static Shop.Ended pipe(String input, String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.run(
                new Shell(Map.of(), new ByteArrayInputStream(input.getBytes(UTF_8)), out, err, false), arguments);
        return new Shop.Ended(status, out.toString(), err.toString());
    }
}
