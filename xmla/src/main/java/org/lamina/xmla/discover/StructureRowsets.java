package org.lamina.xmla.discover;

import org.lamina.model.cube.Presentation;
import org.lamina.xmla.rowset.Rowset;
import org.lamina.xmla.xml.XsdType;

/** The rowsets of cubes, dimensions, hierarchies and levels. */
final class StructureRowsets {
    /** Clients list user hierarchies and attributes unless they ask otherwise. */
    private static final int USUAL_ORIGINS = 3;

    private StructureRowsets() {}

    static Rowset<Discovery, CubeRow> cubes() {
        return Rowset.<Discovery, CubeRow>of(
                        "MDSCHEMA_CUBES",
                        OleDb.firstGuid("C8B522D8"),
                        "The cubes.",
                        (from, given) -> from.cubes(given)
                                .filter(cube -> given.has("CUBE_NAME")
                                        || cube.view().presentation().visible()))
                .required("CATALOG_NAME", CubeRow::catalogName)
                .text("SCHEMA_NAME", CubeRow::catalogName)
                .text("CUBE_NAME", cube -> cube.view().name())
                .text("CUBE_TYPE", cube -> "CUBE")
                .unused(XsdType.UUID, "CUBE_GUID")
                .unused(XsdType.DATE_TIME, "CREATED_ON")
                .column("LAST_SCHEMA_UPDATE", XsdType.DATE_TIME, cube -> Discovery.lastUpdate(cube.catalog()))
                .unused(XsdType.STRING, "SCHEMA_UPDATED_BY")
                .column("LAST_DATA_UPDATE", XsdType.DATE_TIME, cube -> Discovery.lastUpdate(cube.catalog()))
                .unused(XsdType.STRING, "DATA_UPDATED_BY")
                .text("DESCRIPTION", cube -> description(cube.view().presentation()))
                .flag("IS_DRILLTHROUGH_ENABLED", cube -> true)
                .flag("IS_LINKABLE", cube -> false)
                .flag("IS_WRITE_ENABLED", cube -> false)
                .flag("IS_SQL_ENABLED", cube -> false)
                .text(
                        "CUBE_CAPTION",
                        cube -> cube.view().presentation().captionOr(cube.view().name()))
                .unused(XsdType.STRING, "BASE_CUBE_NAME")
                .column("CUBE_SOURCE", XsdType.UNSIGNED_SHORT, cube -> 1)
                .column("PREFERRED_QUERY_PATTERNS", XsdType.UNSIGNED_SHORT, cube -> 0)
                .restrictBy("CATALOG_NAME", "SCHEMA_NAME", "CUBE_NAME")
                .restrictByCubeSource()
                .restrictBy("BASE_CUBE_NAME")
                .build();
    }

    static Rowset<Discovery, DimensionRow> dimensions() {
        return CubeRow.rowset(
                        "MDSCHEMA_DIMENSIONS",
                        OleDb.firstGuid("C8B522D9"),
                        "The dimensions of each cube.",
                        DimensionRow::cube,
                        (cube, given) -> cube.dimensions())
                .text("DIMENSION_NAME", DimensionRow::name)
                .text("DIMENSION_UNIQUE_NAME", DimensionRow::uniqueName)
                .unused(XsdType.UUID, "DIMENSION_GUID")
                .text("DIMENSION_CAPTION", row -> row.presentation().captionOr(row.name()))
                .column("DIMENSION_ORDINAL", XsdType.UNSIGNED_INT, DimensionRow::ordinal)
                .column("DIMENSION_TYPE", XsdType.SHORT, DimensionRow::type)
                .column(
                        "DIMENSION_CARDINALITY",
                        XsdType.UNSIGNED_INT,
                        row -> row.firstHierarchy().cardinality())
                .text("DEFAULT_HIERARCHY", row -> row.firstHierarchy().uniqueName())
                .text("DESCRIPTION", row -> description(row.presentation()))
                .flag("IS_VIRTUAL", row -> false)
                .flag("IS_READWRITE", row -> false)
                .column("DIMENSION_UNIQUE_SETTINGS", XsdType.INT, row -> 0)
                .text("DIMENSION_MASTER_NAME", DimensionRow::name)
                .flag("DIMENSION_IS_VISIBLE", row -> row.presentation().visible())
                .restrictBy("DIMENSION_NAME", "DIMENSION_UNIQUE_NAME")
                .restrictByCubeSource()
                .restrictByVisibility(
                        "DIMENSION_VISIBILITY", row -> row.presentation().visible())
                .build();
    }

    static Rowset<Discovery, HierarchyRow> hierarchies() {
        return CubeRow.rowset(
                        "MDSCHEMA_HIERARCHIES",
                        OleDb.firstGuid("C8B522DA"),
                        "The hierarchies of each dimension.",
                        HierarchyRow::cube,
                        CubeRow::hierarchies)
                .text("DIMENSION_UNIQUE_NAME", row -> row.dimension().uniqueName())
                .text("HIERARCHY_NAME", HierarchyRow::listedName)
                .text("HIERARCHY_UNIQUE_NAME", HierarchyRow::uniqueName)
                .unused(XsdType.UUID, "HIERARCHY_GUID")
                .text("HIERARCHY_CAPTION", row -> row.presentation().captionOr(row.name()))
                .column("DIMENSION_TYPE", XsdType.SHORT, row -> row.dimension().type())
                .column("HIERARCHY_CARDINALITY", XsdType.UNSIGNED_INT, HierarchyRow::cardinality)
                .text("DEFAULT_MEMBER", HierarchyRow::defaultMember)
                .text("ALL_MEMBER", HierarchyRow::allMember)
                .text("DESCRIPTION", row -> description(row.presentation()))
                .column("STRUCTURE", XsdType.SHORT, HierarchyRow::structure)
                .flag("IS_VIRTUAL", row -> false)
                .flag("IS_READWRITE", row -> false)
                .column("DIMENSION_UNIQUE_SETTINGS", XsdType.INT, row -> 0)
                .unused(XsdType.STRING, "DIMENSION_MASTER_UNIQUE_NAME")
                .flag(
                        "DIMENSION_IS_VISIBLE",
                        row -> row.dimension().presentation().visible())
                .column("HIERARCHY_ORDINAL", XsdType.UNSIGNED_INT, HierarchyRow::ordinal)
                .flag("DIMENSION_IS_SHARED", row -> true)
                .flag("HIERARCHY_IS_VISIBLE", HierarchyRow::isVisible)
                .column("HIERARCHY_ORIGIN", XsdType.UNSIGNED_SHORT, HierarchyRow::origin)
                .text(
                        "HIERARCHY_DISPLAY_FOLDER",
                        row -> row.presentation().folder().orElse(""))
                .unused(XsdType.UNSIGNED_SHORT, "INSTANCE_SELECTION", "GROUPING_BEHAVIOR")
                .unused(XsdType.STRING, "STRUCTURE_TYPE")
                .restrictBy("DIMENSION_UNIQUE_NAME", "HIERARCHY_NAME", "HIERARCHY_UNIQUE_NAME")
                .restrictByBits("HIERARCHY_ORIGIN", XsdType.UNSIGNED_SHORT, USUAL_ORIGINS, HierarchyRow::origin)
                .restrictByCubeSource()
                .restrictByVisibility("HIERARCHY_VISIBILITY", HierarchyRow::isVisible)
                .build();
    }

    static Rowset<Discovery, LevelRow> levels() {
        return CubeRow.rowset(
                        "MDSCHEMA_LEVELS",
                        OleDb.firstGuid("C8B522DB"),
                        "The levels of each hierarchy.",
                        LevelRow::cube,
                        (cube, given) -> cube.hierarchies(given).flatMap(hierarchy -> hierarchy.levels().stream()))
                .text(
                        "DIMENSION_UNIQUE_NAME",
                        row -> row.hierarchy().dimension().uniqueName())
                .text("HIERARCHY_UNIQUE_NAME", row -> row.hierarchy().uniqueName())
                .text("LEVEL_NAME", LevelRow::name)
                .text("LEVEL_UNIQUE_NAME", LevelRow::uniqueName)
                .unused(XsdType.UUID, "LEVEL_GUID")
                .text("LEVEL_CAPTION", row -> row.presentation().captionOr(row.name()))
                .column("LEVEL_NUMBER", XsdType.UNSIGNED_INT, LevelRow::number)
                .column("LEVEL_CARDINALITY", XsdType.UNSIGNED_INT, LevelRow::cardinality)
                .column("LEVEL_TYPE", XsdType.INT, LevelRow::type)
                .text("DESCRIPTION", row -> description(row.presentation()))
                .column("CUSTOM_ROLLUP_SETTINGS", XsdType.INT, row -> 0)
                .column("LEVEL_UNIQUE_SETTINGS", XsdType.INT, row -> 0)
                .flag("LEVEL_IS_VISIBLE", row -> row.presentation().visible())
                .unused(XsdType.STRING, "LEVEL_ORDERING_PROPERTY")
                .column(
                        "LEVEL_DBTYPE",
                        XsdType.INT,
                        row -> row.definition()
                                .map(level -> OleDb.typeOf(level.key().type()))
                                .orElse(OleDb.WSTR))
                .unused(
                        XsdType.STRING,
                        "LEVEL_MASTER_UNIQUE_NAME",
                        "LEVEL_NAME_SQL_COLUMN_NAME",
                        "LEVEL_KEY_SQL_COLUMN_NAME",
                        "LEVEL_UNIQUE_NAME_SQL_COLUMN_NAME",
                        "LEVEL_ATTRIBUTE_HIERARCHY_NAME")
                .column("LEVEL_KEY_CARDINALITY", XsdType.UNSIGNED_SHORT, row -> 1)
                .column(
                        "LEVEL_ORIGIN",
                        XsdType.UNSIGNED_SHORT,
                        row -> row.hierarchy().origin())
                .restrictBy("DIMENSION_UNIQUE_NAME", "HIERARCHY_UNIQUE_NAME", "LEVEL_NAME", "LEVEL_UNIQUE_NAME")
                .restrictByBits(
                        "LEVEL_ORIGIN",
                        XsdType.UNSIGNED_SHORT,
                        USUAL_ORIGINS,
                        row -> row.hierarchy().origin())
                .restrictByCubeSource()
                .restrictByVisibility(
                        "LEVEL_VISIBILITY", row -> row.presentation().visible())
                .build();
    }

    static String description(Presentation presentation) {
        return presentation.description().orElse("");
    }
}
