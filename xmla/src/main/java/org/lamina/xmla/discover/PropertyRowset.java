package org.lamina.xmla.discover;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lamina.mdx.result.CellProperty;
import org.lamina.xmla.cellset.CellPart;
import org.lamina.xmla.rowset.Restrictions;
import org.lamina.xmla.rowset.Rowset;
import org.lamina.xmla.xml.XsdType;

/** MDSCHEMA_PROPERTIES: the properties of cells, and those of each level's members. */
final class PropertyRowset {
    private static final int OF_MEMBER = 1;
    private static final int OF_CELL = 2;
    private static final int OF_SYSTEM = 4;

    /** @param level empty for a property of cells */
    private record Row(Optional<LevelRow> level, int kind, String name, int dataType) {
        @Nullable
        String ofLevel(Function<LevelRow, String> name) {
            return level.map(name).orElse(null);
        }

        int origin() {
            return level.map(owner -> owner.hierarchy().origin()).orElse(1);
        }
    }

    private PropertyRowset() {}

    static Rowset<Discovery, ?> rowset() {
        return Rowset.of(
                        "MDSCHEMA_PROPERTIES",
                        OleDb.firstGuid("C8B522DD"),
                        "The properties of members and of cells.",
                        PropertyRowset::rows)
                .text("CATALOG_NAME", row -> row.ofLevel(level -> level.cube().catalogName()))
                .text("SCHEMA_NAME", row -> row.ofLevel(level -> level.cube().catalogName()))
                .text(
                        "CUBE_NAME",
                        row -> row.ofLevel(level -> level.cube().view().name()))
                .text(
                        "DIMENSION_UNIQUE_NAME",
                        row -> row.ofLevel(
                                level -> level.hierarchy().dimension().uniqueName()))
                .text(
                        "HIERARCHY_UNIQUE_NAME",
                        row -> row.ofLevel(level -> level.hierarchy().uniqueName()))
                .text("LEVEL_UNIQUE_NAME", row -> row.ofLevel(LevelRow::uniqueName))
                .unused(XsdType.STRING, "MEMBER_UNIQUE_NAME")
                .column("PROPERTY_TYPE", XsdType.SHORT, Row::kind)
                .text("PROPERTY_NAME", Row::name)
                .text("PROPERTY_CAPTION", Row::name)
                .column("DATA_TYPE", XsdType.UNSIGNED_SHORT, Row::dataType)
                .unused(XsdType.UNSIGNED_INT, "CHARACTER_MAXIMUM_LENGTH", "CHARACTER_OCTET_LENGTH")
                .unused(XsdType.UNSIGNED_SHORT, "NUMERIC_PRECISION")
                .unused(XsdType.SHORT, "NUMERIC_SCALE")
                .text("DESCRIPTION", row -> "")
                .column("PROPERTY_CONTENT_TYPE", XsdType.SHORT, row -> 0)
                .unused(XsdType.STRING, "SQL_COLUMN_NAME")
                .unused(XsdType.UNSIGNED_SHORT, "LANGUAGE")
                .column("PROPERTY_ORIGIN", XsdType.UNSIGNED_SHORT, Row::origin)
                .unused(XsdType.STRING, "PROPERTY_ATTRIBUTE_HIERARCHY_NAME", "PROPERTY_CARDINALITY", "MIME_TYPE")
                .flag("PROPERTY_IS_VISIBLE", row -> true)
                // Cell properties hold for every cube, so only the source can apply these.
                .restrictInSource("CATALOG_NAME", XsdType.STRING)
                .restrictInSource("SCHEMA_NAME", XsdType.STRING)
                .restrictInSource("CUBE_NAME", XsdType.STRING)
                .restrictBy("DIMENSION_UNIQUE_NAME", "HIERARCHY_UNIQUE_NAME", "LEVEL_UNIQUE_NAME")
                .restrictInSource("MEMBER_UNIQUE_NAME", XsdType.STRING)
                .restrictBy("PROPERTY_NAME")
                .restrictInSource("PROPERTY_TYPE", XsdType.SHORT)
                .restrictBy("PROPERTY_CONTENT_TYPE")
                .restrictByBits("PROPERTY_ORIGIN", XsdType.UNSIGNED_SHORT, -1, Row::origin)
                .restrictByCubeSource()
                .restrictByVisibility("PROPERTY_VISIBILITY", row -> true)
                .build();
    }

    /** A property is listed if all the bits of its type are asked for, so type 1 leaves out those of type 5. */
    private static Stream<Row> rows(Discovery from, Restrictions given) {
        int kinds = given.mask("PROPERTY_TYPE", OF_MEMBER | OF_CELL);
        Stream<Row> ofMembers = from.cubes(given)
                .flatMap(cube -> cube.hierarchies(given))
                .flatMap(hierarchy -> levels(hierarchy, given))
                .flatMap(PropertyRowset::ofLevel);
        Stream<Row> ofCells = Arrays.stream(CellProperty.values())
                .filter(property -> !given.has("MEMBER_UNIQUE_NAME")
                        && from.cubes(given).findAny().isPresent())
                .map(property -> new Row(Optional.empty(), OF_CELL, property.name(), dataType(property)));
        return Stream.concat(ofMembers, ofCells).filter(row -> (row.kind() & ~kinds) == 0);
    }

    private static Stream<LevelRow> levels(HierarchyRow hierarchy, Restrictions given) {
        if (!given.has("MEMBER_UNIQUE_NAME")) {
            return hierarchy.levels().stream();
        }
        return new MemberTree(hierarchy).named().map(MemberRow::level).distinct();
    }

    private static Stream<Row> ofLevel(LevelRow owner) {
        Optional<LevelRow> level = Optional.of(owner);
        return owner.definition().stream().flatMap(definition -> {
            int keyType = OleDb.typeOf(definition.key().type());
            return Stream.concat(
                    Stream.of("KEY0", "MEMBER_VALUE").map(name -> new Row(level, OF_MEMBER | OF_SYSTEM, name, keyType)),
                    definition.properties().stream()
                            .map(property -> new Row(
                                    level,
                                    OF_MEMBER,
                                    property.name(),
                                    OleDb.typeOf(property.value().type()))));
        });
    }

    private static int dataType(CellProperty property) {
        return switch (CellPart.of(property).type()) {
            case STRING -> OleDb.WSTR;
            case INT -> OleDb.I4;
            case UNSIGNED_SHORT -> OleDb.UI2;
            case UNSIGNED_INT -> OleDb.UI4;
            default -> OleDb.VARIANT;
        };
    }
}
