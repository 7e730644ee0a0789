package org.lamina.store.catalog;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.lamina.model.ModelFile;
import org.lamina.model.expression.Expression;
import org.lamina.model.expression.ExpressionCompiler;
import org.lamina.model.expression.ExpressionText;
import org.lamina.model.yaml.ModelReader;

/** A {@link DeployedModel} as the catalog and a backup spell it. Its text holds no password. */
public record StoredModel(String path, String yaml, List<Compiled> expressions, List<ColumnId> columns) {
    /** What the SQL text of a row expression was compiled to. */
    public record Compiled(String table, String sql, String compiled) {}

    public record ColumnId(String table, String column, int id) {}

    public static StoredModel of(DeployedModel model) {
        ModelFile file = model.file();
        return new StoredModel(
                file.path().toAbsolutePath().toString(),
                file.text(),
                file.compiled().entrySet().stream()
                        .map(each -> new Compiled(
                                each.getKey().table(), each.getKey().sql(), ExpressionText.write(each.getValue())))
                        .toList(),
                model.columnIds().entrySet().stream()
                        .map(each -> new ColumnId(
                                each.getKey().table(), each.getKey().column(), each.getValue()))
                        .toList());
    }

    public DeployedModel toDeployed() {
        Map<ModelFile.RowSql, Expression> compiled = expressions.stream()
                .collect(Collectors.toMap(
                        each -> new ModelFile.RowSql(each.table(), each.sql()),
                        each -> ExpressionText.read(each.compiled())));
        ExpressionCompiler asDeployed =
                (text, table, tables) -> requireNonNull(compiled.get(new ModelFile.RowSql(table.name(), text)), text);
        return new DeployedModel(
                ModelReader.read(Path.of(path), yaml, asDeployed),
                columns.stream()
                        .collect(Collectors.toMap(
                                each -> new DeployedModel.ColumnName(each.table(), each.column()), ColumnId::id)));
    }
}
