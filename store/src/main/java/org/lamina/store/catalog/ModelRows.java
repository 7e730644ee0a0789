package org.lamina.store.catalog;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.lamina.model.ModelFile;
import org.lamina.model.ModelFile.RowSql;
import org.lamina.model.expression.Expression;
import org.lamina.model.expression.ExpressionCompiler;
import org.lamina.model.expression.ExpressionText;
import org.lamina.model.yaml.ModelReader;
import org.lamina.store.catalog.DeployedModel.ColumnName;

/** The catalog's record of every model that was deployed. */
public final class ModelRows {
    private ModelRows() {}

    public static int lastColumnId(Sql sql) throws SQLException {
        return (int) sql.number("SELECT max(column_id) FROM model_column");
    }

    public static void insert(Sql sql, long id, DeployedModel model) throws SQLException {
        ModelFile file = model.file();
        sql.update(
                "INSERT INTO model VALUES (?, ?, ?)",
                id,
                file.path().toAbsolutePath().toString(),
                file.text());
        for (Map.Entry<RowSql, Expression> compiled : file.compiled().entrySet()) {
            RowSql text = compiled.getKey();
            sql.update(
                    "INSERT INTO model_expression VALUES (?, ?, ?, ?)",
                    id,
                    text.table(),
                    text.sql(),
                    ExpressionText.write(compiled.getValue()));
        }
        for (Map.Entry<ColumnName, Integer> column : model.columnIds().entrySet()) {
            ColumnName name = column.getKey();
            sql.update(
                    "INSERT INTO model_column VALUES (?, ?, ?, ?)", id, name.table(), name.column(), column.getValue());
        }
    }

    public static DeployedModel read(Sql sql, long id) throws SQLException {
        Map<RowSql, Expression> compiled = toMap(sql.list(
                "SELECT table_name, sql_text, compiled FROM model_expression WHERE model_id = ?",
                row -> Map.entry(new RowSql(row.getString(1), row.getString(2)), ExpressionText.read(row.getString(3))),
                id));
        Map<ColumnName, Integer> columnIds = toMap(sql.list(
                "SELECT table_name, column_name, column_id FROM model_column WHERE model_id = ?",
                row -> Map.entry(new ColumnName(row.getString(1), row.getString(2)), row.getInt(3)),
                id));
        ExpressionCompiler asDeployed =
                (text, table, tables) -> requireNonNull(compiled.get(new RowSql(table.name(), text)), text);
        List<ModelFile> files = sql.list(
                "SELECT path, yaml FROM model WHERE id = ?",
                row -> ModelReader.read(Path.of(row.getString(1)), row.getString(2), asDeployed),
                id);
        return new DeployedModel(files.get(0), columnIds);
    }

    private static <K, V> Map<K, V> toMap(List<Map.Entry<K, V>> entries) {
        return entries.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
