package org.lamina.server.flight;

import static org.lamina.clients.jdbc.wire.CatalogQueries.exactly;

import com.google.common.base.Splitter;
import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.arrow.flight.sql.FlightSqlProducer.Schemas;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetCatalogs;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetCrossReference;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetDbSchemas;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetExportedKeys;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetImportedKeys;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetPrimaryKeys;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetTableTypes;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetTables;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandGetXdbcTypeInfo;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;
import org.lamina.clients.jdbc.wire.CatalogQueries;
import org.lamina.sql.catalog.CatalogTable;

/** Tables, keys and types: the JDBC driver's statements, cut to Flight SQL's columns. */
record Metadata(Commands commands) {
    private static final String FOREIGN_KEY = "PKTABLE_CAT, PKTABLE_SCHEM, PKTABLE_NAME, PKCOLUMN_NAME, FKTABLE_CAT,"
            + " FKTABLE_SCHEM, FKTABLE_NAME, FKCOLUMN_NAME, KEY_SEQ, FK_NAME, PK_NAME, UPDATE_RULE, DELETE_RULE";
    private static final String TYPE =
            "TYPE_NAME, DATA_TYPE, \"PRECISION\", LITERAL_PREFIX, LITERAL_SUFFIX, CREATE_PARAMS,"
                    + " NULLABLE, CASE_SENSITIVE, SEARCHABLE, UNSIGNED_ATTRIBUTE, FIXED_PREC_SCALE, AUTO_INCREMENT,"
                    + " LOCAL_TYPE_NAME, MINIMUM_SCALE, MAXIMUM_SCALE, DATA_TYPE AS code, SQL_DATETIME_SUB, NUM_PREC_RADIX, NULL";
    private static final int CREATE_PARAMS = 5;

    Dataset answer(Message command) {
        Function<String, @Nullable String> given = name -> field(command, name);
        Function<String, @Nullable String> name = field -> exactly(given.apply(field));
        return switch (command) {
            case CommandGetCatalogs _ -> query(Schemas.GET_CATALOGS_SCHEMA, CatalogQueries.CATALOGS);
            case CommandGetTableTypes _ -> query(Schemas.GET_TABLE_TYPES_SCHEMA, CatalogQueries.TABLE_TYPES);
            case CommandGetDbSchemas _ ->
                query(
                        Schemas.GET_SCHEMAS_SCHEMA,
                        select("TABLE_CATALOG, TABLE_SCHEM", CatalogQueries.SCHEMAS),
                        given.apply("catalog"),
                        given.apply("db_schema_filter_pattern"));
            case CommandGetTables tables -> tables(tables);
            case CommandGetPrimaryKeys _ ->
                query(
                        Schemas.GET_PRIMARY_KEYS_SCHEMA,
                        CatalogQueries.PRIMARY_KEYS,
                        given.apply("catalog"),
                        name.apply("db_schema"),
                        name.apply("table"));
            case CommandGetImportedKeys _ ->
                foreignKeys(given.apply("catalog"), name.apply("db_schema"), name.apply("table"), null);
            case CommandGetExportedKeys _ ->
                foreignKeys(given.apply("catalog"), name.apply("db_schema"), null, name.apply("table"));
            case CommandGetCrossReference _ ->
                foreignKeys(
                        given.apply("fk_catalog"),
                        name.apply("fk_db_schema"),
                        name.apply("fk_table"),
                        name.apply("pk_table"));
            case CommandGetXdbcTypeInfo types -> types(types);
            default -> throw new IllegalStateException(command.getClass() + " asks for no metadata");
        };
    }

    private Dataset tables(CommandGetTables command) {
        List<@Nullable String> patterns = new ArrayList<>();
        Stream.of("catalog", "db_schema_filter_pattern", "table_name_filter_pattern")
                .forEach(name -> patterns.add(field(command, name)));
        patterns.addAll(command.getTableTypesList());
        Dataset tables = query(
                Schemas.GET_TABLES_SCHEMA_NO_SCHEMA,
                select(
                                "TABLE_CAT, TABLE_SCHEM, TABLE_NAME, TABLE_TYPE",
                                CatalogQueries.tables(command.getTableTypesCount()))
                        + " ORDER BY 1, 2, 3",
                patterns.toArray(String[]::new));
        return command.getIncludeSchema()
                ? amended(Schemas.GET_TABLES_SCHEMA, tables, row -> row.add(schemaOf(row)))
                : tables;
    }

    private byte[] schemaOf(List<@Nullable Object> row) {
        CatalogTable table = commands.catalog().tables().stream()
                .filter(each -> each.schema().equals(row.get(1)) && each.name().equals(row.get(2)))
                .findFirst()
                .orElseThrow();
        return ArrowTypes.schema(table).serializeAsMessage();
    }

    private Dataset foreignKeys(@Nullable String... patterns) {
        return query(Schemas.GET_CROSS_REFERENCE_SCHEMA, select(FOREIGN_KEY, CatalogQueries.FOREIGN_KEYS), patterns);
    }

    private Dataset types(CommandGetXdbcTypeInfo command) {
        String which = command.hasDataType() ? " WHERE DATA_TYPE = " + command.getDataType() : "";
        Dataset types = query(Schemas.GET_TYPE_INFO_SCHEMA, select(TYPE, CatalogQueries.TYPES) + which);
        return amended(types.schema(), types, row -> {
            if (row.get(CREATE_PARAMS) instanceof String names) {
                row.set(CREATE_PARAMS, Splitter.on(',').splitToList(names));
            }
        });
    }

    /** A pattern that is null matches everything. */
    private Dataset query(Schema schema, String statement, @Nullable String... patterns) {
        List<@Nullable Object> values = new ArrayList<>();
        for (String pattern : patterns) {
            values.add(pattern == null ? "%" : pattern);
        }
        return new Dataset(schema, () -> commands.run(statement, values));
    }

    private static Dataset amended(Schema schema, Dataset plain, Consumer<List<@Nullable Object>> change) {
        return new Dataset(schema, () -> {
            Dataset.Source rows = plain.source().get();
            return () -> {
                List<@Nullable Object> row = rows.next();
                if (row != null) {
                    row = new ArrayList<>(row);
                    change.accept(row);
                }
                return row;
            };
        });
    }

    private static String select(String columns, String statement) {
        return "SELECT " + columns + " FROM (" + statement + ") listed";
    }

    /** Null unless the client has set it. Tools that know of no catalog set an empty one. */
    private static @Nullable String field(Message command, String name) {
        String value = (String) command.getField(command.getDescriptorForType().findFieldByName(name));
        return value.isEmpty() ? null : value;
    }
}
