package org.lamina.xmla;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lamina.engine.TestStore;
import org.lamina.engine.query.Cancellation;
import org.lamina.semantic.Access;
import org.lamina.xmla.session.Session;
import org.lamina.xmla.session.Sessions;

class SessionTest {
    private static final String DOUBLED = "SELECT [Measures].[Double] ON 0 FROM Sales";
    private static final String MANY_CELLS = "SELECT [Date].[Day].Members * [Product].Members ON 0 FROM Sales";

    private Shop shop;

    @BeforeEach
    void open(@TempDir Path folder) {
        shop = new Shop(folder);
    }

    @AfterEach
    void close() {
        shop.close();
    }

    @Test
    void countsAsAConnection() {
        shop.begin("");
        String barista = shop.begin("<Roles>Barista</Roles>");
        assertThat(shop.discover("DISCOVER_CONNECTIONS").texts("CONNECTION_ID")).containsExactly("1", "2");
        assertThat(shop.call(barista, Shop.discovering("DISCOVER_CONNECTIONS", ""))
                        .texts("CONNECTION_ID"))
                .containsExactly("2");
    }

    @Test
    void doesNotBeginWithAStatementThatFails() {
        assertThat(execute("<BeginSession/>", DOUBLED).fault()).contains("Double");
        assertThat(shop.discover("DISCOVER_SESSIONS").texts("row")).isEmpty();
    }

    @Test
    void keepsDefinitionsToItself() {
        String session = shop.begin("");
        assertThat(execute(session, "CREATE MEMBER Sales.[Measures].[Double] AS [Measures].[Sales] * 2")
                        .root()
                        .hasChildNodes())
                .isFalse();
        assertThat(execute(session, DOUBLED).texts("Value")).endsWith("8");
        assertThat(shop.call(session, Shop.discovering("MDSCHEMA_MEMBERS", "", "SCOPE=2"))
                        .texts("MEMBER_NAME"))
                .containsExactly("Double");
        assertThat(execute(shop.begin(""), DOUBLED).fault()).contains("Double");
        assertThat(shop.execute(DOUBLED).fault()).contains("Double");
        execute(session, "DROP MEMBER Sales.[Measures].[Double]").root();
        assertThat(execute(session, DOUBLED).fault()).contains("Double");
    }

    @Test
    void keepsTheRoleThatItBeganWith() {
        assertThat(execute(shop.begin("<Roles>Barista</Roles>"), "SELECT FROM Sales")
                        .texts("Value"))
                .endsWith("1032.75");
    }

    @Test
    void tellsAClientToReconnectOnceEnded() {
        String session = shop.begin("");
        execute(session.replace("<Session", "<EndSession"), "").root();
        assertThat(execute(session, "").attributes("Error", "ErrorCode")).containsExactly("3238789130");
    }

    @Test
    void cancelStopsARunningRequestAndLeavesTheSessionUsable() {
        String session = shop.begin("");
        OutputStream cancelling = new ByteArrayOutputStream() {
            @Override
            public synchronized void write(byte[] bytes, int offset, int length) {
                shop.call(session, "<Execute><Command><Cancel/></Command></Execute>")
                        .root();
            }
        };
        byte[] request = Shop.envelope(session, Shop.executing(MANY_CELLS, "")).getBytes(UTF_8);
        assertThatThrownBy(() -> shop.service().handle(request, cancelling, new Cancellation()))
                .hasMessage("The request was cancelled.");
        assertThat(execute(session, "SELECT FROM Sales").texts("Cell")).hasSize(1);
    }

    @Test
    void letsOnlyACallerWithoutARoleSeeAndEndOtherSessions() {
        String holder = shop.begin("");
        String lockId = "0F8FAD5B-D9CB-469F-A165-70867728950E";
        shop.call(
                        holder,
                        "<Execute><Command><Lock><ID>" + lockId
                                + "</ID><Object><DatabaseID>Shop</DatabaseID></Object></Lock></Command></Execute>")
                .root();
        Reply locks = shop.discover("DISCOVER_LOCKS");
        assertThat(locks.texts("LOCK_ID")).containsExactly(lockId);
        String cancel = "<Execute><Command><Cancel><SPID>" + locks.texts("SPID").getFirst()
                + "</SPID></Cancel></Command></Execute>";

        String barista = shop.begin("<Roles>Barista</Roles>");
        assertThat(shop.call(barista, Shop.discovering("DISCOVER_SESSIONS", "")).texts("SESSION_ID"))
                .singleElement()
                .matches(barista::contains);
        assertThat(shop.call(barista, cancel).fault()).contains("no session");

        assertThat(shop.discover("DISCOVER_SESSIONS").texts("SESSION_LAST_COMMAND"))
                .containsExactly("Lock", "Cancel");
        shop.call("", cancel).root();
        assertThat(shop.commands().ended).singleElement().matches(holder::contains);
        assertThat(shop.discover("DISCOVER_LOCKS").texts("row")).isEmpty();
        assertThat(execute(holder, "").fault()).contains("has ended");
    }

    @Test
    void seesEachCommit() {
        String session = shop.begin("");
        shop.store().append("sale", List.of(TestStore.row("2024-05-01", 3, "Cy", "0.25")));
        assertThat(execute(session, "SELECT FROM Sales").texts("Value")).endsWith("1040.00");
    }

    @Test
    void expiresWhenIdleForAnHour() {
        Instant[] now = {Instant.EPOCH};
        RecordingRunner commands = new RecordingRunner();
        Sessions sessions = new Sessions(commands, () -> now[0]);
        Session session = sessions.begin(Access.ALL);
        for (int use = 0; use < 3; use++) {
            now[0] = now[0].plus(Duration.ofMinutes(59));
            sessions.expire();
            assertThat(sessions.find(session.id())).isPresent();
        }
        now[0] = now[0].plus(Duration.ofMinutes(61));
        session.run("", new Cancellation(), sessions::expire);
        assertThat(commands.ended).as("while a request runs").isEmpty();
        sessions.expire();
        assertThat(sessions.find(session.id())).isEmpty();
        assertThat(commands.ended).containsExactly(session.id());
    }

    private Reply execute(String header, String mdx) {
        return shop.call(header, Shop.executing(mdx, ""));
    }
}
