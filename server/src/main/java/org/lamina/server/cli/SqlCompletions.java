package org.lamina.server.cli;

import com.google.common.base.Splitter;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lamina.clients.api.Lamina;
import org.lamina.clients.api.Query;
import org.lamina.sql.SqlWords;

/** Keywords, functions, schemas and tables, and the columns of the tables that a statement names. */
final class SqlCompletions extends Completions {
    private static final List<String> KEYWORDS = Splitter.on(' ')
            .splitToList(
                    "SELECT DISTINCT FROM WHERE GROUP BY HAVING QUALIFY ORDER DESC LIMIT OFFSET WITH AS JOIN LEFT RIGHT FULL"
                            + " CROSS ON USING UNION INTERSECT EXCEPT ALL AND OR NOT IN IS NULL LIKE ILIKE BETWEEN EXISTS CASE"
                            + " WHEN THEN ELSE END OVER PARTITION FILTER ROLLUP CUBE GROUPING SETS INTERVAL DATE TIMESTAMP EXPLAIN");

    SqlCompletions(Lamina lamina, @Nullable String role) {
        super(lamina, role);
    }

    @Override
    Set<String> offer(String statement, String word) {
        Set<String> names = new TreeSet<>();
        SetMultimap<String, String> columns = HashMultimap.create();
        for (List<String> row :
                ask(Query.SQL, "SELECT table_schema, table_name, column_name FROM information_schema.columns")) {
            names.addAll(row.subList(0, 2));
            columns.put(row.get(1), row.get(2));
        }
        mentioned(columns.keySet(), statement).forEach(table -> names.addAll(columns.get(table)));
        Set<String> offered = new TreeSet<>();
        boolean inQuotes = word.startsWith("\"");
        names.forEach(name -> offered.add(inQuotes || SqlWords.needsQuotes(name) ? SqlWords.quoted(name) : name));
        Stream.concat(KEYWORDS.stream(), SqlWords.functions().stream())
                .filter(each -> names.stream().noneMatch(each::equalsIgnoreCase))
                .forEach(offered::add);
        return offered;
    }

    /** Those of the names that a statement mentions, or all if it mentions none yet. */
    private static Set<String> mentioned(Set<String> names, String statement) {
        Set<String> found = Sets.filter(
                names,
                name -> Pattern.compile(
                                "(?<![\\p{L}\\p{N}_])" + Pattern.quote(name) + "(?![\\p{L}\\p{N}_])",
                                Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE)
                        .matcher(statement)
                        .find());
        return found.isEmpty() ? names : Set.copyOf(found);
    }
}
