package org.lamina.xmla.discover;

import java.util.Optional;
import java.util.stream.Stream;
import org.lamina.mdx.CubeCalculations;
import org.lamina.model.cube.Kpi;
import org.lamina.semantic.UniqueNames;
import org.lamina.xmla.rowset.Restrictions;
import org.lamina.xmla.rowset.Rowset;
import org.lamina.xmla.xml.XsdType;

/** The rowsets of named sets, KPIs and actions. */
final class CalculationRowsets {
    private static final int STATIC_SET = 1;
    private static final int DYNAMIC_SET = 2;

    private record SetRow(CubeRow cube, CubeCalculations.NamedSetInfo set) {}

    private record KpiRow(CubeRow cube, Kpi kpi) {
        String measure(String part) {
            return UniqueNames.quote(DimensionRow.MEASURES) + "." + UniqueNames.quote(kpi.name() + " " + part);
        }

        String measure(String part, Optional<String> formula) {
            return formula.isPresent() ? measure(part) : "";
        }
    }

    private CalculationRowsets() {}

    static Rowset<Discovery, ?> sets() {
        return CubeRow.<SetRow>rowset(
                        "MDSCHEMA_SETS",
                        OleDb.laterGuid("A07CCD0B"),
                        "The named sets of each cube and of the session.",
                        SetRow::cube,
                        CalculationRowsets::setsOf)
                .text("SET_NAME", row -> row.set().name())
                .column("SCOPE", XsdType.INT, row -> OleDb.scope(row.set().ofSession()))
                .text(
                        "DESCRIPTION",
                        row -> StructureRowsets.description(row.set().presentation()))
                .text("EXPRESSION", row -> row.set().formula())
                .text("DIMENSIONS", row -> String.join(",", row.set().hierarchies()))
                .text(
                        "SET_CAPTION",
                        row -> row.set().presentation().captionOr(row.set().name()))
                .text(
                        "SET_DISPLAY_FOLDER",
                        row -> row.set().presentation().folder().orElse(""))
                .column("SET_EVALUATION_CONTEXT", XsdType.INT, row -> row.set().isDynamic() ? DYNAMIC_SET : STATIC_SET)
                .restrictBy("SET_NAME", "SCOPE")
                .restrictInSource("HIERARCHY_UNIQUE_NAME", XsdType.STRING)
                .restrictByCubeSource()
                .restrictBy("SET_EVALUATION_CONTEXT")
                .build();
    }

    static Rowset<Discovery, ?> kpis() {
        return CubeRow.<KpiRow>rowset(
                        "MDSCHEMA_KPIS",
                        "2AE44109-ED3D-4842-B16F-B694D1CB0E3F",
                        "The key performance indicators of each cube.",
                        KpiRow::cube,
                        (cube, given) -> cube.view().calculations().kpis().stream()
                                .filter(kpi -> kpi.presentation().visible())
                                .map(kpi -> new KpiRow(cube, kpi)))
                .text("MEASUREGROUP_NAME", row -> "")
                .text("KPI_NAME", row -> row.kpi().name())
                .text(
                        "KPI_CAPTION",
                        row -> row.kpi().presentation().captionOr(row.kpi().name()))
                .text(
                        "KPI_DESCRIPTION",
                        row -> StructureRowsets.description(row.kpi().presentation()))
                .text(
                        "KPI_DISPLAY_FOLDER",
                        row -> row.kpi().presentation().folder().orElse(""))
                .text("KPI_VALUE", row -> row.measure("Value"))
                .text("KPI_GOAL", row -> row.measure("Goal", row.kpi().goal()))
                .text("KPI_STATUS", row -> row.measure("Status", row.kpi().status()))
                .text("KPI_TREND", row -> row.measure("Trend", row.kpi().trend()))
                .text("KPI_STATUS_GRAPHIC", row -> "Traffic Light")
                .text("KPI_TREND_GRAPHIC", row -> "Standard Arrow")
                .unused(XsdType.STRING, "KPI_WEIGHT", "KPI_CURRENT_TIME_MEMBER", "KPI_PARENT_KPI_NAME", "ANNOTATIONS")
                .column("SCOPE", XsdType.INT, row -> OleDb.scope(false))
                .restrictBy("KPI_NAME")
                .restrictByCubeSource()
                .restrictBy("SCOPE")
                .build();
    }

    /** A model defines no actions, but Excel asks for them before it opens a cell's menu. */
    static Rowset<Discovery, CubeRow> actions() {
        return CubeRow.<CubeRow>rowset(
                        "MDSCHEMA_ACTIONS",
                        OleDb.laterGuid("A07CCD08"),
                        "Always empty.",
                        cube -> cube,
                        (cube, given) -> Stream.of())
                .unused(XsdType.STRING, "ACTION_NAME")
                .unused(XsdType.INT, "ACTION_TYPE")
                .unused(XsdType.STRING, "COORDINATE")
                .unused(XsdType.INT, "COORDINATE_TYPE")
                .unused(XsdType.STRING, "ACTION_CAPTION", "DESCRIPTION", "CONTENT", "APPLICATION")
                .unused(XsdType.INT, "INVOCATION")
                .restrictBy("ACTION_NAME", "ACTION_TYPE", "COORDINATE", "COORDINATE_TYPE", "INVOCATION")
                .restrictByCubeSource()
                .build();
    }

    private static Stream<SetRow> setsOf(CubeRow cube, Restrictions given) {
        return cube.calculations().get().sets().stream()
                .filter(set -> set.presentation().visible())
                .filter(set -> !given.has("HIERARCHY_UNIQUE_NAME")
                        || set.hierarchies().stream()
                                .anyMatch(hierarchy -> given.allows("HIERARCHY_UNIQUE_NAME", hierarchy)))
                .map(set -> new SetRow(cube, set));
    }
}
