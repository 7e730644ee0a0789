package org.lamina.model.mondrian;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.table.Column;
import org.lamina.model.type.DataType;

/** The database that a schema describes. It is only read. */
final class SourceDatabase {
    /** How a product's name starts, and what schemas call its dialect. */
    private static final Map<String, String> DIALECTS = Map.of(
            "postgres",
            "postgres",
            "hsql",
            "hsqldb",
            "microsoft sql",
            "mssql",
            "mariadb",
            "mysql",
            "apache derby",
            "derby",
            "db2",
            "db2");

    private static final int SAMPLED_VALUES = 100_000;
    private static final int STORED_DIGITS = 18;
    private static final int MOST_GUESSED_PLACES = 8;

    /** How the values of a column lie. */
    record Spread(boolean unique, boolean hasNulls) {}

    @FunctionalInterface
    private interface Reader<T> {
        T read(ResultSet rows) throws SQLException;
    }

    private final Connection connection;
    private final String dialect;
    private final String quote;

    SourceDatabase(Connection connection) {
        this.connection = connection;
        try {
            String product = connection.getMetaData().getDatabaseProductName().toLowerCase(Locale.ROOT);
            dialect = DIALECTS.entrySet().stream()
                    .filter(known -> product.startsWith(known.getKey()))
                    .map(Map.Entry::getValue)
                    .findFirst()
                    .orElse(product);
            quote = connection.getMetaData().getIdentifierQuoteString().strip();
        } catch (SQLException e) {
            throw new LaminaException(ErrorCode.SOURCE_FAILED, "Cannot read the database: " + e.getMessage(), e);
        }
    }

    String dialect() {
        return dialect;
    }

    String quote(String name) {
        return quote.isEmpty() ? name : quote + name.replace(quote, quote + quote) + quote;
    }

    /** Of an element's SQL children, the text of the one for this database, or else the generic one. */
    String sql(XmlElement element) {
        List<XmlElement> versions = element.children("SQL");
        versions.forEach(XmlElement::settle);
        return Stream.of(dialect, "generic")
                .flatMap(wanted -> versions.stream()
                        .filter(version ->
                                version.find("dialect").orElse("generic").equalsIgnoreCase(wanted)))
                .findFirst()
                .orElseThrow(() ->
                        new NotCarried(element + " has no SQL for the dialect " + dialect + ", and no generic one"))
                .text()
                .stripIndent();
    }

    /** The columns of a select list, less those of a type that cannot be stored, which are reported like guessed types. */
    List<Column> columns(String selectList, String from, Consumer<String> report) {
        return query("SELECT " + selectList + " FROM " + from + " WHERE 1 = 0", rows -> {
            ResultSetMetaData metadata = rows.getMetaData();
            List<Column> columns = new ArrayList<>();
            for (int index = 1; index <= metadata.getColumnCount(); index++) {
                String name = metadata.getColumnLabel(index);
                Optional<DataType> type = type(metadata, index);
                if (type.isEmpty() && isExact(metadata.getColumnType(index))) {
                    String value = selectList.equals("*") ? quote(name) : selectList;
                    type = Optional.of(sampledType(value, from));
                    report.accept("the database gives no scale for " + value + ", so it is " + type.get()
                            + ", going by its first values.");
                }
                String typeName = metadata.getColumnTypeName(index);
                type.ifPresentOrElse(
                        known -> columns.add(new Column(name, known)),
                        () -> report.accept("column " + name + " of type " + typeName + " is not carried over."));
            }
            return columns;
        });
    }

    Spread spread(String column, String from) {
        String counts = "COUNT(*), COUNT(" + quote(column) + "), COUNT(DISTINCT " + quote(column) + ")";
        return query("SELECT " + counts + " FROM " + from, rows -> {
            rows.next();
            return new Spread(rows.getLong(2) == rows.getLong(3), rows.getLong(1) != rows.getLong(2));
        });
    }

    private static boolean isExact(int jdbcType) {
        return jdbcType == Types.DECIMAL || jdbcType == Types.NUMERIC;
    }

    private static Optional<DataType> type(ResultSetMetaData metadata, int index) throws SQLException {
        int precision = metadata.getPrecision(index);
        int scale = metadata.getScale(index);
        return Optional.ofNullable(
                switch (metadata.getColumnType(index)) {
                    case Types.BIT, Types.BOOLEAN -> DataType.BOOLEAN;
                    case Types.TINYINT, Types.SMALLINT -> DataType.INTEGER;
                    case Types.INTEGER -> metadata.isSigned(index) ? DataType.INTEGER : DataType.BIGINT;
                    case Types.BIGINT -> DataType.BIGINT;
                    case Types.REAL, Types.FLOAT, Types.DOUBLE -> DataType.DOUBLE;
                    case Types.DECIMAL, Types.NUMERIC ->
                        precision < 1 || scale < 0 || scale > Math.min(precision, DataType.MAX_SCALE)
                                ? null
                                : scale == 0
                                        ? DataType.BIGINT
                                        : DataType.decimal(Math.min(precision, DataType.MAX_PRECISION), scale);
                    case Types.DATE -> DataType.DATE;
                    case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE -> DataType.TIMESTAMP;
                    case Types.BINARY,
                            Types.VARBINARY,
                            Types.LONGVARBINARY,
                            Types.BLOB,
                            Types.ARRAY,
                            Types.STRUCT,
                            Types.JAVA_OBJECT -> null;
                    default -> DataType.TEXT;
                });
    }

    /** A later value with more places fails its load; none is rounded. */
    private DataType sampledType(String expression, String from) {
        int places = query("SELECT " + expression + " FROM " + from, rows -> {
            int most = 0;
            while (rows.next()) {
                BigDecimal value = rows.getBigDecimal(1);
                most = value == null ? most : Math.max(most, value.scale());
            }
            return most;
        });
        return places == 0
                ? DataType.BIGINT
                : places <= MOST_GUESSED_PLACES ? DataType.decimal(STORED_DIGITS, places) : DataType.DOUBLE;
    }

    private <T> T query(String sql, Reader<T> reader) {
        try (Statement statement = connection.createStatement()) {
            statement.setMaxRows(SAMPLED_VALUES);
            try (ResultSet rows = statement.executeQuery(sql)) {
                return reader.read(rows);
            }
        } catch (SQLException e) {
            if (String.valueOf(e.getSQLState()).startsWith("08")) {
                throw new LaminaException(ErrorCode.SOURCE_FAILED, "Lost the database: " + e.getMessage(), e);
            }
            throw new NotCarried("the database refuses " + sql + " (" + e.getMessage() + ")", e);
        }
    }
}
