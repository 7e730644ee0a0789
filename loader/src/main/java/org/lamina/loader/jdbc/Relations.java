package org.lamina.loader.jdbc;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.sql.ResultSetMetaData;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.table.Feed;

/** Finds a feed's table or query in its source, and the columns that it has. */
final class Relations {
    /**
     * A relation that the source knows.
     *
     * @param sql what stands after FROM
     */
    record Found(String sql, List<SourceColumn> columns) {}

    private Relations() {}

    /** Tries a name as written, and then in the letter cases that databases give to unquoted names. */
    static Found find(SourceSession session, Feed.Relation relation, String subject) {
        Set<String> failures = new LinkedHashSet<>();
        for (String sql : spellings(session, relation)) {
            try {
                return new Found(sql, columns(session, sql, subject));
            } catch (SourceException e) {
                if (e.isTransient() || session.isCancelled()) {
                    throw e;
                }
                failures.add(e.getMessage());
                session.restart();
            }
        }
        // Any of them may be the telling one, such as a denied permission.
        throw new LaminaException(ErrorCode.SOURCE_FAILED, String.join("\n", failures));
    }

    private static List<String> spellings(SourceSession session, Feed.Relation relation) {
        String text = relation.text();
        if (relation.isQuery()) {
            // On lines of its own, since it may end in a comment.
            return List.of("(\n"
                    + CharMatcher.whitespace().or(CharMatcher.is(';')).trimTrailingFrom(text) + "\n) lamina_query");
        }
        List<String> cases = List.of(text, text.toUpperCase(Locale.ROOT), text.toLowerCase(Locale.ROOT));
        Stream<String> qualified = cases.stream()
                .map(name -> Splitter.on('.')
                        .splitToStream(name)
                        .map(session::quoted)
                        .collect(Collectors.joining(".")));
        return Stream.concat(qualified, Stream.of(session.quoted(text)))
                .distinct()
                .toList();
    }

    private static List<SourceColumn> columns(SourceSession session, String sql, String subject) {
        return session.query(subject, "SELECT * FROM " + sql + " WHERE 1 = 0", List.of(), result -> {
            ResultSetMetaData described = result.getMetaData();
            List<SourceColumn> columns = new ArrayList<>();
            for (int index = 1; index <= described.getColumnCount(); index++) {
                columns.add(SourceColumn.of(session, described, index));
            }
            return columns;
        });
    }
}
