package org.lamina.store.catalog;

import java.sql.SQLException;
import java.util.List;

/** The catalog's record of every model that was deployed. */
public final class ModelRows {
    private static final String INSERT_COLUMN = "INSERT INTO model_column VALUES (?, ?, ?, ?)";

    private ModelRows() {}

    public static int lastColumnId(Sql sql) throws SQLException {
        return (int) sql.number("SELECT max(column_id) FROM model_column");
    }

    /** Keeps ids from being given again, since restored files still hold the columns that their store had dropped. */
    public static void reserveColumnIds(Sql sql, int last) throws SQLException {
        sql.update(INSERT_COLUMN, 0, "", "", last);
    }

    public static void insert(Sql sql, long id, DeployedModel deployed) throws SQLException {
        StoredModel model = StoredModel.of(deployed);
        sql.update("INSERT INTO model VALUES (?, ?, ?)", id, model.path(), model.yaml());
        for (StoredModel.Compiled each : model.expressions()) {
            sql.update(
                    "INSERT INTO model_expression VALUES (?, ?, ?, ?)", id, each.table(), each.sql(), each.compiled());
        }
        for (StoredModel.ColumnId each : model.columns()) {
            sql.update(INSERT_COLUMN, id, each.table(), each.column(), each.id());
        }
    }

    public static DeployedModel read(Sql sql, long id) throws SQLException {
        List<StoredModel.Compiled> expressions = sql.list(
                "SELECT table_name, sql_text, compiled FROM model_expression WHERE model_id = ?",
                row -> new StoredModel.Compiled(row.getString(1), row.getString(2), row.getString(3)),
                id);
        List<StoredModel.ColumnId> columns = sql.list(
                "SELECT table_name, column_name, column_id FROM model_column WHERE model_id = ?",
                row -> new StoredModel.ColumnId(row.getString(1), row.getString(2), row.getInt(3)),
                id);
        return sql.list(
                        "SELECT path, yaml FROM model WHERE id = ?",
                        row -> new StoredModel(row.getString(1), row.getString(2), expressions, columns),
                        id)
                .getFirst()
                .toDeployed();
    }
}
