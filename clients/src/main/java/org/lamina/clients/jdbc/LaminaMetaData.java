package org.lamina.clients.jdbc;

import static org.lamina.clients.jdbc.wire.CatalogQueries.exactly;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.AvaticaDatabaseMetaData;
import org.jspecify.annotations.Nullable;
import org.lamina.clients.jdbc.wire.CatalogQueries;
import org.lamina.clients.jdbc.wire.Product;

/** Lamina's tables, keys and abilities, where they differ from Avatica's defaults. */
final class LaminaMetaData extends AvaticaDatabaseMetaData {
    LaminaMetaData(AvaticaConnection connection) {
        super(connection);
    }

    @Override
    public ResultSet getCatalogs() throws SQLException {
        return query(CatalogQueries.CATALOGS);
    }

    @Override
    public ResultSet getSchemas(@Nullable String catalog, @Nullable String schema) throws SQLException {
        return query(CatalogQueries.SCHEMAS, catalog(catalog), schema);
    }

    @Override
    public ResultSet getTableTypes() throws SQLException {
        return query(CatalogQueries.TABLE_TYPES);
    }

    @Override
    public ResultSet getTables(
            @Nullable String catalog, @Nullable String schema, @Nullable String table, String @Nullable [] types)
            throws SQLException {
        List<@Nullable String> values = new ArrayList<>(Arrays.asList(catalog(catalog), schema, table));
        values.addAll(types == null ? List.of() : Arrays.asList(types));
        return query(CatalogQueries.tables(types == null ? 0 : types.length), values.toArray(new String[0]));
    }

    @Override
    public ResultSet getColumns(
            @Nullable String catalog, @Nullable String schema, @Nullable String table, @Nullable String column)
            throws SQLException {
        return query(CatalogQueries.COLUMNS, catalog(catalog), schema, table, column);
    }

    @Override
    public ResultSet getPrimaryKeys(@Nullable String catalog, @Nullable String schema, @Nullable String table)
            throws SQLException {
        return query(CatalogQueries.PRIMARY_KEYS, catalog(catalog), exactly(schema), exactly(table));
    }

    @Override
    public ResultSet getImportedKeys(@Nullable String catalog, @Nullable String schema, @Nullable String table)
            throws SQLException {
        return getCrossReference(null, null, null, catalog, schema, table);
    }

    @Override
    public ResultSet getExportedKeys(@Nullable String catalog, @Nullable String schema, @Nullable String table)
            throws SQLException {
        return getCrossReference(catalog, schema, table, null, null, null);
    }

    /** A reference never leaves its schema. */
    @Override
    public ResultSet getCrossReference(
            @Nullable String parentCatalog,
            @Nullable String parentSchema,
            @Nullable String parentTable,
            @Nullable String catalog,
            @Nullable String schema,
            @Nullable String table)
            throws SQLException {
        return query(
                CatalogQueries.FOREIGN_KEYS,
                catalog(catalog == null ? parentCatalog : catalog),
                exactly(schema == null ? parentSchema : schema),
                exactly(table),
                exactly(parentTable));
    }

    @Override
    public ResultSet getTypeInfo() throws SQLException {
        return query(CatalogQueries.TYPES);
    }

    @Override
    public String getNumericFunctions() {
        return Product.NUMERIC_FUNCTIONS;
    }

    @Override
    public String getStringFunctions() {
        return Product.TEXT_FUNCTIONS;
    }

    @Override
    public String getSystemFunctions() {
        return Product.SYSTEM_FUNCTIONS;
    }

    @Override
    public String getTimeDateFunctions() {
        return Product.DATE_FUNCTIONS;
    }

    @Override
    public String getSQLKeywords() {
        return Product.KEYWORDS;
    }

    @Override
    public boolean supportsResultSetHoldability(int holdability) {
        return holdability == ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    public boolean supportsSubqueriesInQuantifieds() {
        return true;
    }

    @Override
    public boolean supportsDifferentTableCorrelationNames() {
        return false;
    }

    @Override
    public boolean supportsBatchUpdates() {
        return false;
    }

    @Override
    public boolean ownUpdatesAreVisible(int type) {
        return false;
    }

    @Override
    public boolean ownDeletesAreVisible(int type) {
        return false;
    }

    @Override
    public boolean ownInsertsAreVisible(int type) {
        return false;
    }

    @Override
    public boolean othersUpdatesAreVisible(int type) {
        return false;
    }

    @Override
    public boolean othersDeletesAreVisible(int type) {
        return false;
    }

    @Override
    public boolean othersInsertsAreVisible(int type) {
        return false;
    }

    @Override
    public boolean updatesAreDetected(int type) {
        return false;
    }

    @Override
    public boolean deletesAreDetected(int type) {
        return false;
    }

    @Override
    public boolean insertsAreDetected(int type) {
        return false;
    }

    /** A value that is null stands for the pattern that matches everything. */
    private ResultSet query(String sql, @Nullable String... values) throws SQLException {
        PreparedStatement statement = getConnection().prepareStatement(sql);
        statement.closeOnCompletion();
        try {
            for (int i = 0; i < values.length; i++) {
                statement.setString(i + 1, values[i] == null ? "%" : values[i]);
            }
            return statement.executeQuery();
        } catch (SQLException e) {
            statement.close();
            throw e;
        }
    }

    /** Tools that know of no catalog pass an empty name. */
    private static @Nullable String catalog(@Nullable String name) {
        return name == null || name.isEmpty() ? null : name;
    }
}
