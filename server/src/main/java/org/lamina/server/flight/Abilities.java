package org.lamina.server.flight;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.flight.sql.FlightSqlProducer.Schemas;
import org.apache.arrow.flight.sql.impl.FlightSql.SqlInfo;
import org.apache.arrow.flight.sql.impl.FlightSql.SqlNullOrdering;
import org.apache.arrow.flight.sql.impl.FlightSql.SqlSupportedCaseSensitivity;
import org.apache.arrow.flight.sql.impl.FlightSql.SqlSupportedTransaction;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;
import org.lamina.clients.jdbc.wire.Product;
import org.lamina.sql.SqlService;

/** What GetSqlInfo says of the server and its SQL. Arrow's own builder fails on an item that it was not given. */
final class Abilities {
    private Abilities() {}

    /** The items of these numbers that Lamina has an answer to, or all of them if none is named. */
    static Dataset of(List<Integer> wanted) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (SqlInfo item : SqlInfo.values()) {
            Object value = valueOf(item);
            if (value != null && (wanted.isEmpty() || wanted.contains(item.getNumber()))) {
                rows.add(List.of((long) item.getNumber(), value));
            }
        }
        return Dataset.of(Schemas.GET_SQL_INFO_SCHEMA, rows);
    }

    /** An Integer is a constant of Flight SQL's, or a set of them as bits. A Long is a limit, where 0 is none. */
    private static @Nullable Object valueOf(SqlInfo item) {
        return switch (item) {
            case FLIGHT_SQL_SERVER_NAME -> Product.NAME;
            case FLIGHT_SQL_SERVER_VERSION -> Product.VERSION;
            case FLIGHT_SQL_SERVER_ARROW_VERSION -> Schema.class.getPackage().getImplementationVersion();
            case SQL_IDENTIFIER_QUOTE_CHAR -> "\"";
            case SQL_SEARCH_STRING_ESCAPE -> "\\";
            case SQL_EXTRA_NAME_CHARACTERS -> "";
            case SQL_CATALOG_TERM -> "catalog";
            case SQL_SCHEMA_TERM -> "schema";
            case SQL_PROCEDURE_TERM -> "procedure";
            case SQL_KEYWORDS -> list(Product.KEYWORDS);
            case SQL_NUMERIC_FUNCTIONS -> list(Product.NUMERIC_FUNCTIONS);
            case SQL_STRING_FUNCTIONS -> list(Product.TEXT_FUNCTIONS);
            case SQL_SYSTEM_FUNCTIONS -> list(Product.SYSTEM_FUNCTIONS);
            case SQL_DATETIME_FUNCTIONS -> list(Product.DATE_FUNCTIONS);
            case FLIGHT_SQL_SERVER_TRANSACTION -> SqlSupportedTransaction.SQL_SUPPORTED_TRANSACTION_NONE_VALUE;
            case SQL_IDENTIFIER_CASE, SQL_QUOTED_IDENTIFIER_CASE ->
                SqlSupportedCaseSensitivity.SQL_CASE_SENSITIVITY_CASE_INSENSITIVE_VALUE;
            case SQL_NULL_ORDERING -> SqlNullOrdering.SQL_NULLS_SORTED_AT_END_VALUE;
            // The minimum grammar; entry level; forward-only results; all outer joins.
            case SQL_SUPPORTED_GRAMMAR, SQL_ANSI92_SUPPORTED_LEVEL -> 0b1;
            case SQL_SUPPORTED_RESULT_SET_TYPES -> 0b10;
            case SQL_OUTER_JOINS_SUPPORT_LEVEL -> 0b110;
            // Every kind that there is.
            case SQL_SUPPORTED_GROUP_BY, SQL_SUPPORTED_UNIONS -> 0b11;
            case SQL_SUPPORTED_SUBQUERIES -> 0b1111;
            case SQL_SCHEMAS_SUPPORTED_ACTIONS,
                    SQL_CATALOGS_SUPPORTED_ACTIONS,
                    SQL_SUPPORTED_POSITIONED_COMMANDS,
                    SQL_SUPPORTED_TRANSACTIONS_ISOLATION_LEVELS -> 0;
            case SQL_MAX_STATEMENT_LENGTH -> (long) SqlService.LONGEST_STATEMENT;
            case SQL_DB_SCHEMA_NAME_LENGTH, SQL_DEFAULT_TRANSACTION_ISOLATION -> 0L;
            case FLIGHT_SQL_SERVER_READ_ONLY,
                    FLIGHT_SQL_SERVER_SQL,
                    FLIGHT_SQL_SERVER_CANCEL,
                    SQL_ALL_TABLES_ARE_SELECTABLE,
                    SQL_SUPPORTS_COLUMN_ALIASING,
                    SQL_NULL_PLUS_NULL_IS_NULL,
                    SQL_SUPPORTS_TABLE_CORRELATION_NAMES,
                    SQL_SUPPORTS_EXPRESSIONS_IN_ORDER_BY,
                    SQL_SUPPORTS_ORDER_BY_UNRELATED,
                    SQL_SUPPORTS_LIKE_ESCAPE_CLAUSE,
                    SQL_SUPPORTS_NON_NULLABLE_COLUMNS,
                    SQL_CATALOG_AT_START,
                    SQL_CORRELATED_SUBQUERIES_SUPPORTED -> true;
            case FLIGHT_SQL_SERVER_SUBSTRAIT,
                    FLIGHT_SQL_SERVER_BULK_INGESTION,
                    SQL_DDL_CATALOG,
                    SQL_DDL_SCHEMA,
                    SQL_DDL_TABLE,
                    SQL_SUPPORTS_DIFFERENT_TABLE_CORRELATION_NAMES,
                    SQL_SUPPORTS_INTEGRITY_ENHANCEMENT_FACILITY,
                    SQL_SELECT_FOR_UPDATE_SUPPORTED,
                    SQL_STORED_PROCEDURES_SUPPORTED,
                    SQL_MAX_ROW_SIZE_INCLUDES_BLOBS,
                    SQL_TRANSACTIONS_SUPPORTED,
                    SQL_DATA_DEFINITION_CAUSES_TRANSACTION_COMMIT,
                    SQL_DATA_DEFINITIONS_IN_TRANSACTIONS_IGNORED,
                    SQL_BATCH_UPDATES_SUPPORTED,
                    SQL_SAVEPOINTS_SUPPORTED,
                    SQL_NAMED_PARAMETERS_SUPPORTED,
                    SQL_LOCATORS_UPDATE_COPY,
                    SQL_STORED_FUNCTIONS_USING_CALL_SYNTAX_SUPPORTED -> false;
            default -> item.name().startsWith("SQL_MAX_") ? 0L : null;
        };
    }

    private static List<String> list(String names) {
        return Splitter.on(',').splitToList(names);
    }
}
