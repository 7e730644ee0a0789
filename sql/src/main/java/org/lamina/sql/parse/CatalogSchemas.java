package org.lamina.sql.parse;

import com.google.common.base.Suppliers;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.config.CalciteConnectionProperty;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.schema.lookup.LikePattern;
import org.apache.calcite.schema.lookup.Lookup;
import org.apache.calcite.schema.lookup.Named;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlNameMatchers;
import org.jspecify.annotations.Nullable;
import org.lamina.model.Names;
import org.lamina.sql.catalog.CatalogTable;
import org.lamina.sql.catalog.SqlCatalog;
import org.lamina.sql.dialect.SqlTypes;

/** Shows a catalog to Calcite. */
public final class CatalogSchemas {
    private static final Map<String, SqlTypeName> TYPE_NAMES = Map.of(
            "text",
            SqlTypeName.VARCHAR,
            "bool",
            SqlTypeName.BOOLEAN,
            "int2",
            SqlTypeName.INTEGER,
            "int4",
            SqlTypeName.INTEGER,
            "int8",
            SqlTypeName.BIGINT,
            "float8",
            SqlTypeName.DOUBLE);

    private CatalogSchemas() {}

    /** The table that a scan reads. */
    public static CatalogTable tableOf(TableScan scan) {
        return scan.getTable().unwrapOrThrow(Scannable.class).table;
    }

    static CalciteCatalogReader reader(SqlCatalog catalog) {
        CalciteSchema root = CalciteSchema.createRootSchema(false, false);
        TYPE_NAMES.forEach((name, type) -> root.add(name, factory -> factory.createSqlType(type)));
        SchemaPlus parent = root.plus().add(SqlCatalog.NAME, new AbstractSchema());
        List<List<String>> searched = new ArrayList<>();
        for (String name : new LinkedHashSet<>(
                List.of(catalog.schema(), SqlCatalog.SYSTEM_SCHEMA, SqlCatalog.INFORMATION_SCHEMA))) {
            parent.add(
                    name,
                    new Schema(catalog.tables().stream()
                            .filter(table -> table.schema().equals(name))
                            .map(Scannable::new)
                            .toList()));
            if (!name.equals(SqlCatalog.INFORMATION_SCHEMA)) {
                searched.add(List.of(SqlCatalog.NAME, name));
            }
        }
        searched.add(List.of(SqlCatalog.NAME));
        searched.add(List.of());
        CalciteConnectionConfig config =
                CalciteConnectionConfig.DEFAULT.set(CalciteConnectionProperty.CASE_SENSITIVE, "false");
        return new CalciteCatalogReader(
                root, SqlNameMatchers.withCaseSensitive(false), searched, SqlTypes.FACTORY, config) {};
    }

    private static final class Scannable extends AbstractTable {
        private final CatalogTable table;
        private final Supplier<RelDataType> rowType;

        Scannable(CatalogTable table) {
            this.table = table;
            this.rowType = Suppliers.memoize(() -> SqlTypes.row(table.columns()));
        }

        @Override
        public RelDataType getRowType(RelDataTypeFactory factory) {
            return rowType.get();
        }
    }

    /** Prefers the exact spelling, so that a cube {@code Store} can stand beside a table {@code store}. */
    private static final class Schema extends AbstractSchema implements Lookup<Table> {
        private final List<Scannable> tables;

        Schema(List<Scannable> tables) {
            this.tables = tables;
        }

        @Override
        public Lookup<Table> tables() {
            return this;
        }

        @Override
        public @Nullable Table get(String name) {
            Named<Table> found = getIgnoreCase(name);
            return found != null && found.name().equals(name) ? found.entity() : null;
        }

        @Override
        public @Nullable Named<Table> getIgnoreCase(String name) {
            return Names.find(tables, each -> each.table.name(), name)
                    .map(found -> new Named<Table>(found.table.name(), found))
                    .orElse(null);
        }

        @Override
        public Set<String> getNames(LikePattern pattern) {
            return tables.stream()
                    .map(each -> each.table.name())
                    .filter(pattern.matcher()::apply)
                    .collect(Collectors.toSet());
        }
    }
}
