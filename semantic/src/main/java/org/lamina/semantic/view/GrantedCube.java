package org.lamina.semantic.view;

import com.google.common.base.Suppliers;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.lamina.engine.Engine;
import org.lamina.engine.query.QueryContext;
import org.lamina.model.Names;
import org.lamina.model.Naming;
import org.lamina.model.cube.Calculations;
import org.lamina.model.cube.Cube;
import org.lamina.model.cube.CubeDefinition;
import org.lamina.model.cube.Measure;
import org.lamina.model.cube.Presentation;
import org.lamina.model.expression.Aggregator;
import org.lamina.model.role.CubeGrant;
import org.lamina.model.role.HierarchyGrant;
import org.lamina.semantic.Cells;
import org.lamina.semantic.CubeView;
import org.lamina.semantic.DimensionView;
import org.lamina.semantic.Facts;
import org.lamina.semantic.Grouping;
import org.lamina.semantic.HierarchyView;
import org.lamina.semantic.QueryTrace;
import org.lamina.semantic.Restriction;
import org.lamina.semantic.cell.Block;
import org.lamina.semantic.cell.CellReader;
import org.lamina.semantic.cell.Combinations;
import org.lamina.semantic.cell.Queries;
import org.lamina.semantic.cell.Question;
import org.lamina.semantic.member.Derived;

/** A cube under a grant. Nothing is worked out until it is asked for, since a statement uses one cube of many. */
final class GrantedCube implements CubeView {
    private final CubeDefinition cube;
    private final CubeGrant grant;
    private final Naming naming;
    private final QueryContext context;
    private final CellCache cache;
    private final Queries queries;
    private final Supplier<GrantedDimensions> dimensions;
    private final Supplier<CellReader> reader;

    GrantedCube(
            CubeDefinition cube,
            CubeGrant grant,
            Engine engine,
            QueryContext context,
            Derived derived,
            CellCache cache) {
        this.context = context;
        this.cache = cache;
        this.cube = cube;
        this.grant = grant;
        this.naming = context.snapshot().model().naming();
        this.queries = new Queries(engine, context);
        this.dimensions = Suppliers.memoize(() -> new GrantedDimensions(cube, grant, engine, context, derived));
        this.reader = Suppliers.memoize(
                () -> new CellReader(cube, dimensions.get()::axes, dimensions.get()::totalNode, queries));
    }

    @Override
    public String name() {
        return cube.name();
    }

    @Override
    public Presentation presentation() {
        return cube.presentation();
    }

    @Override
    public Naming naming() {
        return naming;
    }

    @Override
    public List<DimensionView> dimensions() {
        return dimensions.get().views();
    }

    @Override
    public List<HierarchyView> hierarchies() {
        return dimensions.get().visible();
    }

    @Override
    public List<Measure> measures() {
        return cube.measures().stream()
                .filter(measure -> !grant.hiddenMeasures().contains(measure.name()))
                .toList();
    }

    @Override
    public List<Measure> internalMeasures() {
        Set<String> names = measures().stream()
                .map(measure -> Names.fold(measure.name()))
                .collect(Collectors.toCollection(HashSet::new));
        return Stream.concat(cube.measures().stream(), cube.parts().stream().flatMap(part -> part.measures().stream()))
                .filter(measure -> names.add(Names.fold(measure.name())))
                .toList();
    }

    @Override
    public Measure defaultMeasure() {
        List<Measure> measures = measures();
        return cube.calculations()
                .defaultMeasure()
                .flatMap(name -> Names.find(measures, Measure::name, name))
                .orElse(measures.get(0));
    }

    @Override
    public Calculations calculations() {
        return cube.calculations();
    }

    @Override
    public boolean relates(Measure.Stored measure, HierarchyView hierarchy) {
        return !GrantedHierarchy.of(hierarchy)
                .axis()
                .levelsIn(reader.get().part(measure.cube()))
                .isEmpty();
    }

    @Override
    public boolean addsUp(Measure.Stored measure, HierarchyView hierarchy) {
        Aggregator aggregator = measure.aggregation().aggregator();
        return aggregator != Aggregator.AVG
                && aggregator != Aggregator.DISTINCT_COUNT
                && measure.overTime().isEmpty()
                && relates(measure, hierarchy)
                && !GrantedHierarchy.of(hierarchy)
                        .axis()
                        .isBridgedIn(reader.get().part(measure.cube()));
    }

    @Override
    public boolean totalCovers(Measure.Stored measure, HierarchyView hierarchy) {
        GrantedHierarchy granted = GrantedHierarchy.of(hierarchy);
        return granted.totals() != HierarchyGrant.Totals.HIDDEN
                && !granted.axis().hierarchy().hasOperators()
                && measure.overTime().isEmpty();
    }

    @Override
    public Cells cells(List<Measure.Stored> measures, List<Grouping> groupings, List<Restriction> restrictions) {
        return cache.get(
                context, grant, measures, groupings, restrictions, () -> read(measures, groupings, restrictions));
    }

    private Block read(List<Measure.Stored> measures, List<Grouping> groupings, List<Restriction> restrictions) {
        Question question = dimensions.get().cellQuestion(groupings, restrictions);
        return reader.get()
                .read(measures, question)
                .renumbered(groupings.stream()
                        .map(grouping ->
                                GrantedHierarchy.of(grouping.hierarchy()).membersWithValues())
                        .toList());
    }

    @Override
    public Cells existing(List<Grouping> groupings, List<Restriction> restrictions) {
        HierarchyView any = groupings.isEmpty()
                ? restrictions.get(0).hierarchies().get(0)
                : groupings.get(0).hierarchy();
        return Combinations.of(any.dimension().name(), dimensions.get().rowQuestion(groupings, restrictions), queries)
                .renumbered(groupings.stream()
                        .<IntUnaryOperator>map(grouping -> GrantedHierarchy.of(grouping.hierarchy())::member)
                        .toList());
    }

    @Override
    public Facts facts(Measure.Stored measure) {
        return facts(measure.cube());
    }

    @Override
    public List<Facts> facts() {
        return storedMeasures()
                .map(Measure.Stored::cube)
                .distinct()
                .map(this::facts)
                .toList();
    }

    @Override
    public List<QueryTrace> trace() {
        return queries.trace();
    }

    private Facts facts(String name) {
        Cube part = reader.get().part(name);
        List<Measure.Stored> own =
                storedMeasures().filter(measure -> measure.cube().equals(name)).toList();
        return new GrantedFacts(
                part,
                new FlatColumns(cube, part, dimensions.get().all()).list(own),
                dimensions.get(),
                reader.get(),
                queries);
    }

    private Stream<Measure.Stored> storedMeasures() {
        return measures().stream().filter(Measure.Stored.class::isInstance).map(Measure.Stored.class::cast);
    }
}
