package org.lamina.server.cli;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.lamina.clients.api.ApiException;
import org.lamina.clients.api.CollectedRows;
import org.lamina.clients.api.Lamina;
import org.lamina.clients.api.Query;
import org.lamina.model.error.LaminaException;

/** The names that Tab offers. They are found by ordinary queries, so a role and a server make no difference. */
abstract class Completions {
    private static final double PATIENCE_SECONDS = 5;

    private final Lamina lamina;
    private final @Nullable String role;

    Completions(Lamina lamina, @Nullable String role) {
        this.lamina = lamina;
        this.role = role;
    }

    static Completions of(String language, Lamina lamina, @Nullable String role) {
        return language.equals(Query.SQL) ? new SqlCompletions(lamina, role) : new MdxCompletions(lamina, role);
    }

    /** What may stand for the word that is being typed in a statement. The editor drops those that do not match it. */
    abstract Set<String> offer(String statement, String word);

    /** The rows of a query as text, or none if it fails: a half-typed name is no mistake yet. */
    final List<List<String>> ask(String language, String text) {
        CollectedRows rows = new CollectedRows();
        try {
            lamina.ask(new Query(language, text, role, false, false, false, true, PATIENCE_SECONDS), rows);
        } catch (IOException | LaminaException | ApiException _) {
            return List.of();
        }
        return rows.rows().stream()
                .map(row -> row.stream().map(String::valueOf).toList())
                .toList();
    }
}
