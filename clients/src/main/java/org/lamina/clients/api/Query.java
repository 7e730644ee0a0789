package org.lamina.clients.api;

import org.jspecify.annotations.Nullable;

/**
 * A question whose answer is one table.
 *
 * @param role the model's role that limits what it may see
 * @param explain gives the plan in place of the answer, a line to a row
 * @param formatted gives MDX cells as their format strings show them
 * @param uniqueNames gives MDX members by their unique names in place of their captions
 */
public record Query(
        String language,
        String text,
        @Nullable String role,
        boolean noAggregates,
        boolean explain,
        boolean formatted,
        boolean uniqueNames,
        @Nullable Double timeoutSeconds) {
    public static final String SQL = "sql";
    public static final String MDX = "mdx";

    public Query {
        Json.required(text, "text");
        if (!Json.required(language, "language").equals(SQL) && !language.equals(MDX)) {
            throw new IllegalArgumentException("The language must be sql or mdx, not '" + language + "'.");
        }
        if (timeoutSeconds != null && !(timeoutSeconds > 0)) {
            throw new IllegalArgumentException("The timeout must be more than 0 seconds.");
        }
    }

    public static Query sql(String text) {
        return new Query(SQL, text, null, false, false, false, false, null);
    }

    public static Query mdx(String text) {
        return new Query(MDX, text, null, false, false, false, false, null);
    }

    public Query withRole(String name) {
        return new Query(language, text, name, noAggregates, explain, formatted, uniqueNames, timeoutSeconds);
    }

    public Query withoutAggregates() {
        return new Query(language, text, role, true, explain, formatted, uniqueNames, timeoutSeconds);
    }
}
