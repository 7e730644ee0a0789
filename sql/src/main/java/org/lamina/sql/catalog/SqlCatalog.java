package org.lamina.sql.catalog;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.lamina.model.Model;
import org.lamina.model.table.Column;
import org.lamina.model.table.Table;
import org.lamina.model.type.DataType;
import org.lamina.semantic.Catalog;
import org.lamina.semantic.CubeView;
import org.lamina.semantic.Facts;

/**
 * Everything that one role can name in one model.
 *
 * @param schema the schema of the model's tables and cube views
 */
public record SqlCatalog(String schema, List<CatalogTable> tables) {
    /** The one JDBC catalog. */
    public static final String NAME = "lamina";

    public static final String SYSTEM_SCHEMA = "system";
    public static final String INFORMATION_SCHEMA = "information_schema";

    public SqlCatalog {
        tables = List.copyOf(tables);
    }

    /** A role with limits sees only cube views, since a table would show what its filter hides. */
    public static SqlCatalog of(Catalog visible, List<SystemTable> systemTables) {
        Model model = visible.context().snapshot().model();
        List<CatalogTable> tables = new ArrayList<>();
        if (visible.seesTables()) {
            for (Table table : model.tables().all()) {
                tables.add(
                        new CatalogTable(model.name(), table.name(), table.columns(), new CatalogTable.Stored(table)));
            }
            for (SystemTable table : systemTables) {
                tables.add(new CatalogTable(
                        SYSTEM_SCHEMA, table.name(), table.columns(), new CatalogTable.Supplied(table)));
            }
        }
        for (CubeView cube : visible.cubes()) {
            tables.add(new CatalogTable(model.name(), cube.name(), columnsOf(cube), new CatalogTable.View()));
        }
        return new SqlCatalog(model.name(), InformationSchema.addedTo(tables, model.name()));
    }

    /** A type's name in SQL, without its precision. */
    public static String nameOf(DataType type) {
        return type.isText() ? "VARCHAR" : type.kind().name();
    }

    /** A cube over several fact tables has the columns of them all. */
    private static List<Column> columnsOf(CubeView cube) {
        Map<String, Column> columns = new LinkedHashMap<>();
        for (Facts facts : cube.facts()) {
            for (Facts.FlatColumn column : facts.columns()) {
                columns.putIfAbsent(
                        column.name(), new Column(column.name(), column.value().type()));
            }
        }
        return List.copyOf(columns.values());
    }
}
