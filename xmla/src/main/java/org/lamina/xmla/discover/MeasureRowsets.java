package org.lamina.xmla.discover;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.lamina.model.Names;
import org.lamina.model.cube.Measure;
import org.lamina.model.cube.Presentation;
import org.lamina.semantic.CubeView;
import org.lamina.semantic.DimensionView;
import org.lamina.xmla.rowset.Field;
import org.lamina.xmla.rowset.Rowset;
import org.lamina.xmla.xml.XsdType;

/** The rowsets of measures. A measure group is the stored measures of one fact table, and has the name of their cube. */
final class MeasureRowsets {
    private static final int AGGREGATOR_CALCULATED = 127;

    /** @param model empty for a measure that a session or a KPI defines */
    private record MeasureRow(MemberRow.Defined member, Optional<Measure> model) {
        Optional<Measure.Stored> stored() {
            return model.filter(Measure.Stored.class::isInstance).map(Measure.Stored.class::cast);
        }

        Presentation presentation() {
            return member.presentation();
        }
    }

    /** @param sample any one measure of the group */
    private record Group(CubeRow cube, Measure.Stored sample) {
        String name() {
            return sample.cube();
        }
    }

    private record GroupDimension(Group group, DimensionView dimension) {}

    private MeasureRowsets() {}

    static Rowset<Discovery, ?> measures() {
        return CubeRow.<MeasureRow>rowset(
                        "MDSCHEMA_MEASURES",
                        OleDb.firstGuid("C8B522DC"),
                        "The measures of each cube.",
                        row -> row.member().level().cube(),
                        (cube, given) -> measuresOf(cube))
                .text("MEASURE_NAME", row -> row.member().name())
                .text("MEASURE_UNIQUE_NAME", row -> row.member().uniqueName())
                .text("MEASURE_CAPTION", row -> row.member().caption())
                .unused(XsdType.UUID, "MEASURE_GUID")
                .column(
                        "MEASURE_AGGREGATOR",
                        XsdType.INT,
                        row -> row.stored().map(MeasureRowsets::aggregator).orElse(AGGREGATOR_CALCULATED))
                .column(
                        "DATA_TYPE",
                        XsdType.UNSIGNED_SHORT,
                        row -> row.stored()
                                .map(stored -> OleDb.typeOf(stored.aggregation().type()))
                                .orElse(OleDb.VARIANT))
                .unused(XsdType.UNSIGNED_SHORT, "NUMERIC_PRECISION")
                .unused(XsdType.SHORT, "NUMERIC_SCALE")
                .unused(XsdType.STRING, "MEASURE_UNITS")
                .text("DESCRIPTION", row -> StructureRowsets.description(row.presentation()))
                .text("EXPRESSION", row -> row.member().expression())
                .flag("MEASURE_IS_VISIBLE", row -> row.presentation().visible())
                .unused(XsdType.STRING, "LEVELS_LIST", "MEASURE_NAME_SQL_COLUMN_NAME")
                .text("MEASURE_UNQUALIFIED_CAPTION", row -> row.member().caption())
                .text(
                        "MEASUREGROUP_NAME",
                        row -> row.stored().map(Measure.Stored::cube).orElse(null))
                .text(
                        "MEASURE_DISPLAY_FOLDER",
                        row -> row.presentation().folder().orElse(""))
                .text(
                        "DEFAULT_FORMAT_STRING",
                        row -> row.model().flatMap(Measure::format).orElse(null))
                .restrictBy("MEASURE_NAME", "MEASURE_UNIQUE_NAME", "MEASUREGROUP_NAME")
                .restrictByCubeSource()
                .restrictByVisibility(
                        "MEASURE_VISIBILITY", row -> row.presentation().visible())
                .build();
    }

    static Rowset<Discovery, ?> groups() {
        return CubeRow.<Group>rowset(
                        "MDSCHEMA_MEASUREGROUPS",
                        "E1625EBF-FA96-42FD-BEA6-DB90ADAFD96B",
                        "The fact tables of each cube.",
                        Group::cube,
                        (cube, given) -> groupsOf(cube))
                .text("MEASUREGROUP_NAME", Group::name)
                .text("DESCRIPTION", group -> "")
                .flag("IS_WRITE_ENABLED", group -> false)
                .text("MEASUREGROUP_CAPTION", Group::name)
                .restrictBy("MEASUREGROUP_NAME")
                .build();
    }

    static Rowset<Discovery, ?> groupDimensions() {
        return CubeRow.<GroupDimension>rowset(
                        "MDSCHEMA_MEASUREGROUP_DIMENSIONS",
                        OleDb.laterGuid("A07CCD33"),
                        "The dimensions that slice each measure group.",
                        row -> row.group().cube(),
                        (cube, given) -> groupsOf(cube).flatMap(MeasureRowsets::dimensionsOf))
                .text("MEASUREGROUP_NAME", row -> row.group().name())
                .text("MEASUREGROUP_CARDINALITY", row -> "MANY")
                .text("DIMENSION_UNIQUE_NAME", row -> row.dimension().uniqueName())
                .text("DIMENSION_CARDINALITY", row -> "ONE")
                .flag(
                        "DIMENSION_IS_VISIBLE",
                        row -> row.dimension().presentation().visible())
                .flag("DIMENSION_IS_FACT_DIMENSION", row -> false)
                .nested("DIMENSION_PATH", List.of(Field.at(0, "MeasureGroupDimension", XsdType.STRING)), row -> null)
                .unused(XsdType.STRING, "DIMENSION_GRANULARITY")
                .restrictBy("MEASUREGROUP_NAME", "DIMENSION_UNIQUE_NAME")
                .restrictByVisibility(
                        "DIMENSION_VISIBILITY",
                        row -> row.dimension().presentation().visible())
                .build();
    }

    private static Stream<MeasureRow> measuresOf(CubeRow cube) {
        return new MemberTree(new DimensionRow(cube, 0).firstHierarchy())
                .defined()
                .map(member ->
                        new MeasureRow(member, Names.find(cube.view().measures(), Measure::name, member.name())));
    }

    private static Stream<Group> groupsOf(CubeRow cube) {
        Map<String, Group> groups = new LinkedHashMap<>();
        cube.storedMeasures().forEach(measure -> groups.putIfAbsent(measure.cube(), new Group(cube, measure)));
        return groups.values().stream();
    }

    private static Stream<GroupDimension> dimensionsOf(Group group) {
        CubeView cube = group.cube().view();
        return cube.dimensions().stream()
                .filter(dimension ->
                        dimension.hierarchies().stream().anyMatch(hierarchy -> cube.relates(group.sample(), hierarchy)))
                .map(dimension -> new GroupDimension(group, dimension));
    }

    /** One of the MDMEASURE_AGGR constants. */
    private static int aggregator(Measure.Stored measure) {
        return switch (measure.aggregation().aggregator()) {
            case SUM -> 1;
            case COUNT -> 2;
            case MIN -> 3;
            case MAX -> 4;
            case AVG -> 5;
            case DISTINCT_COUNT -> 8;
        };
    }
}
