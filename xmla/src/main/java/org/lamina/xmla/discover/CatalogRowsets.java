package org.lamina.xmla.discover;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.lamina.model.cube.Presentation;
import org.lamina.model.role.Role;
import org.lamina.semantic.Access;
import org.lamina.semantic.Catalog;
import org.lamina.xmla.rowset.Restrictions;
import org.lamina.xmla.rowset.Rowset;
import org.lamina.xmla.xml.XsdType;

/** The relational rowsets with which clients find a catalog and its cubes. */
final class CatalogRowsets {
    private record CatalogRow(Catalog catalog, Access access) {
        /** Those that the caller may name. */
        String roles() {
            return access.role()
                    .orElseGet(() ->
                            catalog.model().roles().stream().map(Role::name).collect(Collectors.joining(",")));
        }
    }

    private record ColumnRow(CubeRow cube, int position, String name, int dataType, String kind, Presentation shown) {}

    private CatalogRowsets() {}

    static Rowset<Discovery, ?> catalogs() {
        return Rowset.<Discovery, CatalogRow>of(
                        "DBSCHEMA_CATALOGS",
                        OleDb.firstGuid("C8B52211"),
                        "The one catalog, which is the model.",
                        (from, given) -> from.catalogs().map(catalog -> new CatalogRow(catalog, from.access())))
                .text("CATALOG_NAME", row -> name(row.catalog()))
                .text("DESCRIPTION", row -> "")
                .text("ROLES", CatalogRow::roles)
                .column("DATE_MODIFIED", XsdType.DATE_TIME, row -> Discovery.lastUpdate(row.catalog()))
                .unused(XsdType.INT, "COMPATIBILITY_LEVEL")
                .column("TYPE", XsdType.INT, row -> 0)
                .column(
                        "VERSION",
                        XsdType.LONG,
                        row -> row.catalog().context().snapshot().id())
                .text("DATABASE_ID", row -> name(row.catalog()))
                .unused(XsdType.DATE_TIME, "DATE_QUERIED")
                .unused(XsdType.BOOLEAN, "CURRENTLY_USED")
                .unused(XsdType.FLOAT, "POPULARITY")
                .restrictBy("CATALOG_NAME")
                .build();
    }

    static Rowset<Discovery, Catalog> schemata() {
        return Rowset.<Discovery, Catalog>of(
                        "DBSCHEMA_SCHEMATA",
                        OleDb.firstGuid("C8B52225"),
                        "The one schema, named as its catalog is.",
                        (from, given) -> from.catalogs())
                .text("CATALOG_NAME", CatalogRowsets::name)
                .text("SCHEMA_NAME", CatalogRowsets::name)
                .text("SCHEMA_OWNER", catalog -> "")
                .restrictBy("CATALOG_NAME", "SCHEMA_NAME", "SCHEMA_OWNER")
                .build();
    }

    static Rowset<Discovery, CubeRow> tables() {
        return Rowset.<Discovery, CubeRow>of(
                        "DBSCHEMA_TABLES",
                        OleDb.firstGuid("C8B52229"),
                        "The cubes, as tables.",
                        CatalogRowsets::visibleCubes)
                .text("TABLE_CATALOG", CubeRow::catalogName)
                .text("TABLE_SCHEMA", cube -> cube.view().name())
                .text("TABLE_NAME", cube -> cube.view().name())
                .text("TABLE_TYPE", cube -> "SYSTEM TABLE")
                .unused(XsdType.UUID, "TABLE_GUID")
                .text(
                        "DESCRIPTION",
                        cube -> StructureRowsets.description(cube.view().presentation()))
                .unused(XsdType.UNSIGNED_INT, "TABLE_PROPID")
                .unused(XsdType.DATE_TIME, "DATE_CREATED")
                .column("DATE_MODIFIED", XsdType.DATE_TIME, cube -> Discovery.lastUpdate(cube.catalog()))
                .text("TABLE_OLAP_TYPE", cube -> "MEASURE_GROUP")
                .restrictBy("TABLE_CATALOG", "TABLE_SCHEMA", "TABLE_NAME", "TABLE_TYPE", "TABLE_OLAP_TYPE")
                .build();
    }

    static Rowset<Discovery, ?> columns() {
        return Rowset.<Discovery, ColumnRow>of(
                        "DBSCHEMA_COLUMNS",
                        OleDb.firstGuid("C8B52214"),
                        "The levels and stored measures of each cube, as the columns of its table.",
                        (from, given) -> visibleCubes(from, given).flatMap(cube -> columnsOf(cube, given).stream()))
                .text("TABLE_CATALOG", row -> row.cube().catalogName())
                .text("TABLE_SCHEMA", row -> row.cube().view().name())
                .text("TABLE_NAME", row -> row.cube().view().name())
                .text("COLUMN_NAME", ColumnRow::name)
                .unused(XsdType.UUID, "COLUMN_GUID")
                .unused(XsdType.UNSIGNED_INT, "COLUMN_PROPID")
                .column("ORDINAL_POSITION", XsdType.UNSIGNED_INT, ColumnRow::position)
                .flag("COLUMN_HAS_DEFAULT", row -> false)
                .unused(XsdType.STRING, "COLUMN_DEFAULT")
                .column("COLUMN_FLAGS", XsdType.UNSIGNED_INT, row -> 0)
                .flag("IS_NULLABLE", row -> true)
                .column("DATA_TYPE", XsdType.UNSIGNED_SHORT, ColumnRow::dataType)
                .unused(XsdType.UUID, "TYPE_GUID")
                .unused(XsdType.UNSIGNED_INT, "CHARACTER_MAXIMUM_LENGTH", "CHARACTER_OCTET_LENGTH")
                .unused(XsdType.UNSIGNED_SHORT, "NUMERIC_PRECISION")
                .unused(XsdType.SHORT, "NUMERIC_SCALE")
                .unused(XsdType.UNSIGNED_INT, "DATETIME_PRECISION")
                .unused(XsdType.STRING, "CHARACTER_SET_CATALOG", "CHARACTER_SET_SCHEMA", "CHARACTER_SET_NAME")
                .unused(XsdType.STRING, "COLLATION_CATALOG", "COLLATION_SCHEMA", "COLLATION_NAME")
                .unused(XsdType.STRING, "DOMAIN_CATALOG", "DOMAIN_SCHEMA", "DOMAIN_NAME")
                .text("DESCRIPTION", row -> StructureRowsets.description(row.shown()))
                .text("COLUMN_OLAP_TYPE", ColumnRow::kind)
                .restrictBy("TABLE_CATALOG", "TABLE_SCHEMA", "TABLE_NAME", "COLUMN_NAME", "COLUMN_OLAP_TYPE")
                .build();
    }

    private static Stream<CubeRow> visibleCubes(Discovery from, Restrictions given) {
        return from.cubes(given).filter(cube -> cube.view().presentation().visible());
    }

    private static List<ColumnRow> columnsOf(CubeRow cube, Restrictions given) {
        List<ColumnRow> columns = new ArrayList<>();
        cube.hierarchies(given)
                .filter(HierarchyRow::isVisible)
                .flatMap(hierarchy -> hierarchy.levels().stream())
                .filter(level ->
                        level.definition().isPresent() && level.presentation().visible())
                .forEach(level -> columns.add(new ColumnRow(
                        cube, columns.size() + 1, level.uniqueName(), OleDb.WSTR, "ATTRIBUTE", level.presentation())));
        cube.storedMeasures()
                .filter(measure -> measure.presentation().visible())
                .forEach(measure -> columns.add(new ColumnRow(
                        cube,
                        columns.size() + 1,
                        measure.name(),
                        OleDb.typeOf(measure.aggregation().type()),
                        "MEASURE",
                        measure.presentation())));
        return columns;
    }

    private static String name(Catalog catalog) {
        return catalog.model().name();
    }
}
