package org.lamina.sql.catalog;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lamina.model.table.Column;
import org.lamina.model.table.Reference;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Kind;

/** The tables of {@code information_schema}, which describe what a role can name and nothing else. */
final class InformationSchema {

    private static final String TABLE = "table_catalog table_schema table_name ";
    private static final int MICROSECOND_DIGITS = 6;

    private final List<CatalogTable> described = new ArrayList<>();

    private InformationSchema() {}

    /** The given tables, followed by those that describe them all. */
    static List<CatalogTable> addedTo(List<CatalogTable> tables, String modelSchema) {
        InformationSchema schema = new InformationSchema();
        schema.described.addAll(tables);
        schema.add(
                "schemata",
                "catalog_name schema_name #is_default",
                () -> Stream.concat(
                                Stream.of(modelSchema),
                                schema.described.stream().map(CatalogTable::schema))
                        .distinct()
                        .map(name -> row(SqlCatalog.NAME, name, name.equals(modelSchema) ? 1L : 0L)));
        schema.add(
                "tables",
                TABLE + "table_type",
                () -> schema.described.stream().map(table -> rowOf(table, typeOf(table))));
        schema.add(
                "columns",
                TABLE
                        + "column_name #ordinal_position data_type #numeric_precision #numeric_scale #datetime_precision is_nullable",
                () -> schema.described.stream().flatMap(InformationSchema::columns));
        schema.add(
                "primary_keys",
                TABLE + "column_name #ordinal_position",
                () -> schema.described.stream()
                        .flatMap(table -> table.key().stream()
                                .map(column -> rowOf(table, column, table.key().indexOf(column) + 1L))));
        schema.add(
                "foreign_keys",
                TABLE + "column_name referenced_table_name referenced_column_name",
                () -> schema.described.stream()
                        .flatMap(table -> referencesOf(table).stream()
                                .map(each -> rowOf(table, each.column(), each.table(), each.targetColumn()))));
        return schema.described;
    }

    /** Columns are text, but for those marked with a # as numbers. */
    private void add(String name, String columnNames, Supplier<Stream<List<@Nullable Object>>> rows) {
        List<Column> columns = Splitter.on(' ')
                .splitToStream(columnNames)
                .map(column -> column.startsWith("#")
                        ? new Column(column.substring(1), DataType.INTEGER)
                        : new Column(column, DataType.TEXT))
                .toList();
        described.add(new CatalogTable(
                SqlCatalog.INFORMATION_SCHEMA,
                name,
                columns,
                new CatalogTable.Supplied(
                        new SystemTable(name, columns, snapshot -> rows.get().toList()))));
    }

    private static Stream<List<@Nullable Object>> columns(CatalogTable table) {
        return IntStream.range(0, table.columns().size()).mapToObj(index -> {
            Column column = table.columns().get(index);
            DataType type = column.type();
            boolean decimal = type.kind() == Kind.DECIMAL;
            return rowOf(
                    table,
                    column.name(),
                    index + 1L,
                    SqlCatalog.nameOf(type),
                    decimal ? Long.valueOf(type.precision()) : null,
                    type.isExact() ? Long.valueOf(type.scale()) : null,
                    type.kind() == Kind.TIMESTAMP ? Long.valueOf(MICROSECOND_DIGITS) : null,
                    table.key().contains(column.name()) ? "NO" : "YES");
        });
    }

    private static String typeOf(CatalogTable table) {
        if (table.origin() instanceof CatalogTable.Supplied) {
            return "SYSTEM TABLE";
        }
        return table.origin() instanceof CatalogTable.View ? "VIEW" : "BASE TABLE";
    }

    private static List<Reference> referencesOf(CatalogTable table) {
        return table.origin() instanceof CatalogTable.Stored stored
                ? stored.table().references()
                : List.of();
    }

    private static List<@Nullable Object> rowOf(CatalogTable table, @Nullable Object... more) {
        List<@Nullable Object> row = new ArrayList<>(row(SqlCatalog.NAME, table.schema(), table.name()));
        row.addAll(row(more));
        return row;
    }

    private static List<@Nullable Object> row(@Nullable Object... values) {
        return Arrays.asList(values);
    }
}
