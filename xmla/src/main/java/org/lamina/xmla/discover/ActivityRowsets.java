package org.lamina.xmla.discover;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lamina.xmla.command.Locks;
import org.lamina.xmla.rowset.Rowset;
import org.lamina.xmla.session.Session;
import org.lamina.xmla.soap.Namespaces;
import org.lamina.xmla.xml.Element;
import org.lamina.xmla.xml.XsdType;

/** The rowsets of open sessions, and of the locks that Lock commands have taken. */
final class ActivityRowsets {
    private static final int IDLE = 0;
    private static final int ACTIVE = 1;
    private static final int GRANTED = 1;
    private static final int COMMIT_READ_LOCK = 8;
    private static final Pattern GUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private record SessionRow(
            Session session,
            Session.Activity latest,
            @Nullable String catalog,
            Instant now) {
        long elapsed() {
            return millis(session.start(), now);
        }

        long latestElapsed() {
            return millis(latest.start(), latest.end().orElse(now));
        }

        long idle() {
            return session.isBusy() ? 0 : millis(latest.end().orElse(now), now);
        }
    }

    private record LockRow(Locks.Held held, Optional<Session> session, Instant now) {}

    private ActivityRowsets() {}

    static Rowset<Discovery, ?> sessions() {
        return Rowset.<Discovery, SessionRow>of(
                        "DISCOVER_SESSIONS",
                        "A07CCD26-8148-11D0-87BB-00C04FC33942",
                        "The open sessions. A caller with a role sees only its own.",
                        (from, given) -> sessionRows(from))
                .text("SESSION_ID", row -> row.session().id())
                .column("SESSION_SPID", XsdType.INT, row -> row.session().number())
                .column(
                        "SESSION_CONNECTION_ID",
                        XsdType.INT,
                        row -> row.session().number())
                .unused(XsdType.STRING, "SESSION_USER_NAME")
                .text("SESSION_CURRENT_DATABASE", SessionRow::catalog)
                .unused(XsdType.INT, "SESSION_USED_MEMORY")
                .unused(XsdType.STRING, "SESSION_PROPERTIES")
                .column(
                        "SESSION_START_TIME",
                        XsdType.DATE_TIME,
                        row -> utc(row.session().start()))
                .column("SESSION_ELAPSED_TIME_MS", XsdType.UNSIGNED_LONG, SessionRow::elapsed)
                .column(
                        "SESSION_LAST_COMMAND_START_TIME",
                        XsdType.DATE_TIME,
                        row -> utc(row.latest().start()))
                .column(
                        "SESSION_LAST_COMMAND_END_TIME",
                        XsdType.DATE_TIME,
                        row -> row.latest().end().map(ActivityRowsets::utc).orElse(null))
                .column("SESSION_LAST_COMMAND_ELAPSED_TIME_MS", XsdType.UNSIGNED_LONG, SessionRow::latestElapsed)
                .column("SESSION_IDLE_TIME_MS", XsdType.UNSIGNED_LONG, SessionRow::idle)
                .unused(XsdType.UNSIGNED_LONG, "SESSION_CPU_TIME_MS")
                .text("SESSION_LAST_COMMAND", row -> row.latest().text())
                .unused(XsdType.UNSIGNED_LONG, "SESSION_LAST_COMMAND_CPU_TIME_MS")
                .column("SESSION_STATUS", XsdType.INT, row -> row.session().isBusy() ? ACTIVE : IDLE)
                .unused(XsdType.UNSIGNED_LONG, "SESSION_READS", "SESSION_WRITES", "SESSION_READ_KB", "SESSION_WRITE_KB")
                .column(
                        "SESSION_COMMAND_COUNT",
                        XsdType.INT,
                        row -> row.latest().requests())
                .unused(XsdType.STRING, "RESTRICT_CATALOG_NAME", "RESTRICT_CATALOG_ID", "THREAD_POOL_USED")
                .unused(XsdType.UUID, "REQUEST_ACTIVITY_ID", "CLIENT_ACTIVITY_ID")
                .restrictBy(
                        "SESSION_ID",
                        "SESSION_SPID",
                        "SESSION_CONNECTION_ID",
                        "SESSION_USER_NAME",
                        "SESSION_CURRENT_DATABASE")
                .restrictByLeast("SESSION_ELAPSED_TIME_MS", SessionRow::elapsed)
                .restrictByLeast("SESSION_IDLE_TIME_MS", SessionRow::idle)
                .restrictBy("SESSION_STATUS")
                .build();
    }

    /** HTTP connections come and go within a session, so each session counts as one, under its own number. */
    static Rowset<Discovery, ?> connections() {
        return Rowset.<Discovery, SessionRow>of(
                        "DISCOVER_CONNECTIONS",
                        "A07CCD25-8148-11D0-87BB-00C04FC33942",
                        "A connection for each open session.",
                        (from, given) -> sessionRows(from))
                .column("CONNECTION_ID", XsdType.INT, row -> row.session().number())
                .unused(
                        XsdType.STRING,
                        "CONNECTION_USER_NAME",
                        "CONNECTION_IMPERSONATED_USER_NAME",
                        "CONNECTION_HOST_NAME",
                        "CONNECTION_HOST_APPLICATION")
                .column(
                        "CONNECTION_START_TIME",
                        XsdType.DATE_TIME,
                        row -> utc(row.session().start()))
                .column("CONNECTION_ELAPSED_TIME_MS", XsdType.LONG, SessionRow::elapsed)
                .column(
                        "CONNECTION_LAST_COMMAND_START_TIME",
                        XsdType.DATE_TIME,
                        row -> utc(row.latest().start()))
                .column(
                        "CONNECTION_LAST_COMMAND_END_TIME",
                        XsdType.DATE_TIME,
                        row -> row.latest().end().map(ActivityRowsets::utc).orElse(null))
                .column("CONNECTION_LAST_COMMAND_ELAPSED_TIME_MS", XsdType.LONG, SessionRow::latestElapsed)
                .column("CONNECTION_IDLE_TIME_MS", XsdType.LONG, SessionRow::idle)
                .unused(
                        XsdType.LONG,
                        "CONNECTION_BYTES_SENT",
                        "CONNECTION_DATA_BYTES_SENT",
                        "CONNECTION_BYTES_RECEIVED",
                        "CONNECTION_DATA_BYTES_RECEIVED")
                .restrictBy(
                        "CONNECTION_ID",
                        "CONNECTION_USER_NAME",
                        "CONNECTION_IMPERSONATED_USER_NAME",
                        "CONNECTION_HOST_NAME")
                .restrictByLeast("CONNECTION_ELAPSED_TIME_MS", SessionRow::elapsed)
                .restrictByLeast("CONNECTION_LAST_COMMAND_ELAPSED_TIME_MS", SessionRow::latestElapsed)
                .restrictByLeast("CONNECTION_IDLE_TIME_MS", SessionRow::idle)
                .build();
    }

    static Rowset<Discovery, ?> locks() {
        ToLongFunction<LockRow> age = row -> millis(row.held().since(), row.now());
        return Rowset.<Discovery, LockRow>of(
                        "DISCOVER_LOCKS",
                        "A07CCD24-8148-11D0-87BB-00C04FC33942",
                        "The locks that Lock commands hold.",
                        (from, given) -> from.activity().locks().stream()
                                .map(held -> new LockRow(
                                        held,
                                        from.activity().sessions().stream()
                                                .filter(session -> session.id().equals(held.session()))
                                                .findFirst(),
                                        from.activity().now())))
                .column(
                        "SPID",
                        XsdType.INT,
                        row -> row.session().map(Session::number).orElse(null))
                .column(
                        "LOCK_ID",
                        XsdType.UUID,
                        row -> Optional.of(row.held().lock().id())
                                .filter(GUID.asMatchPredicate())
                                .orElse(null))
                .unused(XsdType.UUID, "LOCK_TRANSACTION_ID")
                .column(
                        "LOCK_OBJECT_ID",
                        XsdType.DOCUMENT,
                        row -> Element.of(
                                Namespaces.ENGINE,
                                "Object",
                                List.of(Element.of(
                                        Namespaces.ENGINE,
                                        "DatabaseID",
                                        row.held().lock().target().database()))))
                .column("LOCK_STATUS", XsdType.INT, row -> GRANTED)
                .column("LOCK_TYPE", XsdType.INT, row -> COMMIT_READ_LOCK)
                .column(
                        "LOCK_CREATION_TIME",
                        XsdType.DATE_TIME,
                        row -> utc(row.held().since()))
                .column(
                        "LOCK_GRANT_TIME",
                        XsdType.DATE_TIME,
                        row -> utc(row.held().since()))
                .restrictBy("SPID", "LOCK_STATUS", "LOCK_TYPE")
                .restrictByLeast("LOCK_MIN_TOTAL_MS", age)
                .build();
    }

    private static Stream<SessionRow> sessionRows(Discovery from) {
        String catalog = from.catalog().map(each -> each.model().name()).orElse(null);
        return from.activity().sessions().stream()
                .map(session -> new SessionRow(
                        session, session.activity(), catalog, from.activity().now()));
    }

    private static long millis(Instant from, Instant to) {
        return Math.max(0, Duration.between(from, to).toMillis());
    }

    private static LocalDateTime utc(Instant time) {
        return LocalDateTime.ofInstant(time.truncatedTo(ChronoUnit.SECONDS), ZoneOffset.UTC);
    }
}
