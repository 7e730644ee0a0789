package org.lamina.sql.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.lamina.sql.catalog.SqlCatalog;

/**
 * What tools ask about their connection.
 *
 * @param schema the default schema
 * @param role the model's role that the statement runs in
 */
public record Session(String schema, Optional<String> role) {
    private static final String VERSION = "Lamina " + release();

    /** USER is left out: it would silently stand in for a column of that name. */
    static final Map<String, Function<Session, String>> FUNCTIONS = Map.of(
            "CURRENT_CATALOG", _ -> SqlCatalog.NAME,
            "CURRENT_SCHEMA", Session::schema,
            "CURRENT_USER", Session::user,
            "CURRENT_ROLE", Session::user,
            "SESSION_USER", Session::user,
            "SYSTEM_USER", Session::user,
            "VERSION", _ -> VERSION);

    /** There is no login, so the role is all that is known of the caller. */
    private String user() {
        return role.orElse(SqlCatalog.NAME);
    }

    private static String release() {
        try {
            return Resources.toString(Resources.getResource(Session.class, "version.txt"), UTF_8)
                    .strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
