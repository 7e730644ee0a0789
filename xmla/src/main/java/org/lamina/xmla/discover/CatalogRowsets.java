package org.lamina.xmla.discover;

import org.lamina.semantic.Catalog;
import org.lamina.xmla.rowset.Rowset;
import org.lamina.xmla.xml.XsdType;

/** The relational rowsets with which clients find a catalog and its cubes. */
final class CatalogRowsets {
    private CatalogRowsets() {}

    static Rowset<Discovery, Catalog> catalogs() {
        return Rowset.<Discovery, Catalog>of(
                        "DBSCHEMA_CATALOGS",
                        OleDb.firstGuid("C8B52211"),
                        "The one catalog, which is the model.",
                        (from, given) -> from.catalogs())
                .text("CATALOG_NAME", CatalogRowsets::name)
                .text("DESCRIPTION", catalog -> "")
                .text("ROLES", catalog -> "")
                .column("DATE_MODIFIED", XsdType.DATE_TIME, Discovery::lastUpdate)
                .unused(XsdType.INT, "COMPATIBILITY_LEVEL")
                .column("TYPE", XsdType.INT, catalog -> 0)
                .column(
                        "VERSION",
                        XsdType.LONG,
                        catalog -> catalog.context().snapshot().id())
                .text("DATABASE_ID", CatalogRowsets::name)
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
                        (from, given) -> from.cubes(given)
                                .filter(cube -> cube.view().presentation().visible()))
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

    private static String name(Catalog catalog) {
        return catalog.model().name();
    }
}
