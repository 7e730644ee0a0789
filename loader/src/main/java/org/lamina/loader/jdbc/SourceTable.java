package org.lamina.loader.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneId;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lamina.loader.source.RowSource;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.error.Suggestions;
import org.lamina.model.table.Feed;
import org.lamina.model.table.Table;

/** The rows of one of the model's tables in its source database. Names are quoted and values are bound. */
public final class SourceTable {
    private static final Set<String> FLAG_SET = Set.of("1", "t", "true", "y", "yes");
    private static final Set<String> FLAG_CLEAR = Set.of("", "0", "f", "false", "n", "no");

    /** Takes rows, as the values of the table's columns. The array is used again. */
    @FunctionalInterface
    public interface RowVisitor {
        void visit(@Nullable Object[] values, boolean deleted);
    }

    /** Takes the number of rows that have a value. */
    @FunctionalInterface
    public interface CountVisitor {
        void visit(@Nullable Object value, boolean deleted, long rows);
    }

    private final Table table;
    private final ZoneId zone;
    private final String subject;
    private final String name;
    private final String from;
    private final List<SourceColumn> columns;
    private final Optional<SourceColumn> flag;

    /** Looks the table up. A name that is not spelled as in the source costs the session its transaction. */
    public SourceTable(SourceSession session, Feed.FromJdbc feed, Table table, ZoneId zone) {
        this.table = table;
        this.zone = zone;
        this.subject = feed.relation().isQuery()
                ? "the query of table " + table.name()
                : "table " + feed.relation().text();
        this.name = subject + " in source " + session.source();
        Relations.Found found = Relations.find(session, feed.relation(), subject);
        this.from = " FROM " + found.sql();
        this.columns = table.columnNames().stream()
                .map(column -> match(column, found.columns(), name))
                .toList();
        this.flag = feed.deleted().map(column -> match(column, found.columns(), name));
    }

    /** For messages. */
    public String name() {
        return name;
    }

    /** Whether the source can select a range of the column. It cannot where it holds dates or numbers as text. */
    public boolean hasRanges(String column) {
        return column(column).isOrderedAs(table.column(column).type());
    }

    /** Whether the column holds instants rather than wall-clock times. */
    public boolean isZoned(String column) {
        return column(column).form() == SourceColumn.Form.ZONED_TIMESTAMP;
    }

    /** Streams the selected rows. */
    public void read(SourceSession session, Selection selection, RowVisitor visitor) {
        List<Object> bound = new ArrayList<>();
        String sql = "SELECT " + String.join(", ", withFlag(columns)) + from + where(selection, bound);
        @Nullable Object[] values = new Object[columns.size()];
        forEachRow(session, sql, bound, row -> {
            for (int index = 0; index < values.length; index++) {
                values[index] = columns.get(index).fetch(row, index + 1);
            }
            visitor.visit(values, isDeleted(row, values.length + 1));
        });
    }

    /** Has the source count the selected rows for each value of a column, in its order. With no column, the value is NULL. */
    public void count(SourceSession session, Selection selection, Optional<String> column, CountVisitor visitor) {
        List<SourceColumn> grouped = column.map(this::column).stream().toList();
        String groups = String.join(", ", withFlag(grouped));
        List<Object> bound = new ArrayList<>();
        String sql = groups.isEmpty()
                ? "SELECT COUNT(*)" + from + where(selection, bound)
                : "SELECT COUNT(*), " + groups + from + where(selection, bound) + " GROUP BY " + groups + " ORDER BY 2";
        forEachRow(session, sql, bound, row -> {
            long rows = row.getLong(1);
            visitor.visit(
                    grouped.isEmpty() ? null : grouped.get(0).fetch(row, 2), isDeleted(row, grouped.size() + 2), rows);
        });
    }

    /** The selected rows that pass a test, for a load. */
    public RowSource rows(SourceSession session, Selection selection, Predicate<@Nullable Object[]> wanted) {
        return new JdbcRows(name, visitor -> read(session, selection, visitor), wanted);
    }

    private interface RowHandler {
        void handle(ResultSet row) throws SQLException;
    }

    private void forEachRow(SourceSession session, String sql, List<Object> bound, RowHandler handler) {
        session.query(subject, sql, bound, result -> {
            while (session.next(result)) {
                handler.handle(result);
            }
            return true;
        });
    }

    private List<String> withFlag(List<SourceColumn> chosen) {
        return Stream.concat(chosen.stream(), flag.stream())
                .map(SourceColumn::quoted)
                .toList();
    }

    private String where(Selection selection, List<Object> bound) {
        if (selection.column().filter(this::hasRanges).isEmpty()) {
            return "";
        }
        SourceColumn column = column(selection.column().get());
        String isNull = column.quoted() + " IS NULL";
        if (selection.nulls() == Selection.Nulls.ONLY) {
            return " WHERE " + isNull;
        }
        List<String> tests = new ArrayList<>();
        selection.least().ifPresent(least -> {
            tests.add(column.quoted() + " >= ?");
            bound.add(column.bindable(least, zone));
        });
        selection.limit().ifPresent(limit -> {
            tests.add(column.quoted() + column.below());
            bound.add(column.bindable(limit, zone));
        });
        String orNull = selection.nulls() == Selection.Nulls.TOO ? " OR " + isNull : "";
        return tests.isEmpty() ? "" : " WHERE " + String.join(" AND ", tests) + orNull;
    }

    private boolean isDeleted(ResultSet row, int index) throws SQLException {
        Object value = flag.isEmpty() ? null : flag.get().fetch(row, index);
        if (value == null || value instanceof Temporal) {
            return value != null;
        }
        if (value instanceof Number number) {
            return number.doubleValue() != 0;
        }
        String text = value.toString().strip().toLowerCase(Locale.ROOT);
        if (!FLAG_SET.contains(text) && !FLAG_CLEAR.contains(text)) {
            throw new LaminaException(
                    ErrorCode.BAD_INPUT,
                    "The delete flag " + flag.orElseThrow().name() + " of " + name + " holds '" + value
                            + "', which is neither yes nor no.");
        }
        return FLAG_SET.contains(text);
    }

    private SourceColumn column(String column) {
        return columns.get(table.columnNames().indexOf(column));
    }

    private static SourceColumn match(String wanted, List<SourceColumn> available, String where) {
        List<SourceColumn> alike = available.stream()
                .filter(column -> column.name().equalsIgnoreCase(wanted))
                .toList();
        List<SourceColumn> best = alike.size() > 1
                ? alike.stream().filter(column -> column.name().equals(wanted)).toList()
                : alike;
        if (best.size() == 1) {
            return best.get(0);
        }
        throw new LaminaException(
                ErrorCode.BAD_INPUT,
                alike.isEmpty()
                        ? "There is no column '" + wanted + "' in " + where + "."
                                + Suggestions.didYouMean(
                                        wanted,
                                        available.stream()
                                                .map(SourceColumn::name)
                                                .toList())
                        : "Several columns of " + where + " are named '" + wanted + "'.");
    }
}
