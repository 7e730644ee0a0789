package org.lamina.semantic;

import java.util.List;
import org.lamina.model.Naming;
import org.lamina.model.cube.Calculations;
import org.lamina.model.cube.Measure;
import org.lamina.model.cube.Presentation;

/** A cube, less what the caller may not see. Its parts are compared by identity. */
public interface CubeView {
    String name();

    Presentation presentation();

    Naming naming();

    /** Without the dimension of the measures. */
    List<DimensionView> dimensions();

    /** Those of all dimensions, each at its {@link HierarchyView#ordinal}. */
    List<HierarchyView> hierarchies();

    /** Stored and calculated, in the model's order. */
    List<Measure> measures();

    /**
     * The measures that the model's formulas may name although a query may not: those hidden from the role, and those
     * of a combined cube's parts that it does not pick.
     */
    List<Measure> internalMeasures();

    Measure defaultMeasure();

    /** Calculated members, named sets and KPIs, as MDX text. */
    Calculations calculations();

    /** Whether the measure's facts can be sliced by the hierarchy. In a combined cube not all can. */
    boolean relates(Measure.Stored measure, HierarchyView hierarchy);

    /** Whether the measure over disjoint members of the hierarchy is the sum, least or greatest of its value at each. */
    boolean addsUp(Measure.Stored measure, HierarchyView hierarchy);

    /** Whether {@link #cells} has a row at the hierarchy's total wherever it has one at any of its members. */
    boolean totalCovers(Measure.Stored measure, HierarchyView hierarchy);

    /**
     * The values of stored measures for those combinations of members that have facts. A hierarchy that is neither
     * grouped nor restricted stands at its total, whatever its default member.
     *
     * @param groupings at most one for each hierarchy
     * @param restrictions all of which a fact has to meet; they may name grouped hierarchies too
     */
    Cells cells(List<Measure.Stored> measures, List<Grouping> groupings, List<Restriction> restrictions);

    /** The combinations that rows of a dimension's table have, with or without facts. All name that one dimension. */
    Cells existing(List<Grouping> groupings, List<Restriction> restrictions);

    /** The rows behind a measure. */
    Facts facts(Measure.Stored measure);

    /** One for each fact table that has a visible measure. */
    List<Facts> facts();

    /** The engine queries that this view has run so far, each with what it read. */
    List<QueryTrace> trace();
}
