package org.lamina.semantic.view;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lamina.engine.Engine;
import org.lamina.engine.query.QueryContext;
import org.lamina.model.Naming;
import org.lamina.model.cube.Cube;
import org.lamina.model.cube.CubeDefinition;
import org.lamina.model.cube.Dimension;
import org.lamina.model.cube.Hierarchy;
import org.lamina.model.role.CubeGrant;
import org.lamina.model.role.HierarchyGrant;
import org.lamina.semantic.DimensionView;
import org.lamina.semantic.Grouping;
import org.lamina.semantic.HierarchyView;
import org.lamina.semantic.Restriction;
import org.lamina.semantic.cell.Axis;
import org.lamina.semantic.cell.Question;
import org.lamina.semantic.cell.Slice;
import org.lamina.semantic.cell.Split;
import org.lamina.semantic.member.Derived;
import org.lamina.semantic.member.DimensionRows;
import org.lamina.semantic.member.MemberTree;

/** A cube's hierarchies under a grant, and what the grant adds to every question. */
final class GrantedDimensions {
    private final List<GrantedHierarchy> all = new ArrayList<>();
    private final List<HierarchyView> visible = new ArrayList<>();
    private final List<DimensionView> views = new ArrayList<>();
    private final Function<Cube, Stream<Axis>> unlisted;

    GrantedDimensions(CubeDefinition cube, CubeGrant grant, Engine engine, QueryContext context, Derived derived) {
        Naming naming = context.snapshot().model().naming();
        unlisted = part -> part.dimensions().stream()
                .filter(own -> cube.dimensions().stream()
                        .noneMatch(listed -> listed.name().equals(own.name())))
                .flatMap(own -> own.hierarchies().stream()
                        .map(hierarchy -> new Axis(
                                own,
                                hierarchy,
                                List.of(new DimensionRows(engine, context, derived, part.fact(), own)),
                                naming,
                                derived)));
        for (Dimension dimension : cube.dimensions()) {
            List<DimensionRows> sources = cube.parts().stream()
                    .flatMap(part -> part
                            .dimension(dimension.name())
                            .map(own -> new DimensionRows(engine, context, derived, part.fact(), own))
                            .stream())
                    .toList();
            int first = visible.size();
            int position = views.size();
            for (Hierarchy hierarchy : dimension.hierarchies()) {
                Axis axis = new Axis(dimension, hierarchy, sources, naming, derived);
                GrantedHierarchy granted = new GrantedHierarchy(
                        axis, grant.limits(dimension, hierarchy), naming, visible.size(), () -> views.get(position));
                all.add(granted);
                if (!granted.isHidden()) {
                    visible.add(granted);
                }
            }
            if (visible.size() > first) {
                views.add(new DimensionView(
                        dimension.name(),
                        dimension.presentation(),
                        dimension.isTime(),
                        visible.subList(first, visible.size())));
            }
        }
    }

    List<GrantedHierarchy> all() {
        return all;
    }

    List<HierarchyView> visible() {
        return Collections.unmodifiableList(visible);
    }

    List<DimensionView> views() {
        return Collections.unmodifiableList(views);
    }

    /** With those of the part's dimensions that a combined cube leaves out: time and operators still shape its totals. */
    List<Axis> axes(Cube part) {
        return Stream.concat(all.stream().map(GrantedHierarchy::axis), unlisted.apply(part))
                .toList();
    }

    /** Facts that lack a hierarchy are shown at its All member or, if it has none, at its default. */
    int totalNode(Axis axis) {
        GrantedHierarchy hierarchy =
                all.stream().filter(each -> each.axis() == axis).findFirst().orElseThrow();
        return hierarchy.hasAll() ? MemberTree.ROOT : hierarchy.defaultNode();
    }

    /** For values, which follow each grant's policy on totals. A query cannot move a hidden hierarchy from its default. */
    Question cellQuestion(List<Grouping> groupings, List<Restriction> restrictions) {
        List<Slice> slices = new ArrayList<>(hiddenDefaults());
        restrictions.forEach(restriction -> slices.add(slice(restriction, !restriction.narrows())));
        List<Slice> limits = new ArrayList<>();
        for (GrantedHierarchy hierarchy : all) {
            boolean named = groupings.stream().anyMatch(grouping -> grouping.hierarchy() == hierarchy)
                    || restrictions.stream().anyMatch(restriction -> keepsToShownTotals(restriction, hierarchy));
            if (!named && !hierarchy.hasValues(MemberTree.ROOT)) {
                limits.add(Slice.of(hierarchy.axis(), IntStream.empty()));
            } else if (hierarchy.totals() != HierarchyGrant.Totals.FULL) {
                hierarchy.limit().ifPresent(limits::add);
            }
        }
        return new Question(splits(groupings), slices, limits);
    }

    /** Whether a restriction leaves only facts of the hierarchy's members whose totals the role may see. */
    private static boolean keepsToShownTotals(Restriction restriction, GrantedHierarchy hierarchy) {
        int place = restriction.hierarchies().indexOf(hierarchy);
        return place >= 0
                && (!restriction.narrows()
                        || Arrays.stream(restriction.members().get(place))
                                .map(hierarchy::node)
                                .allMatch(hierarchy::hasValues));
    }

    /** For rows, which never show a denied member, whatever the policy on totals. */
    Question rowQuestion(List<Grouping> groupings, List<Restriction> restrictions) {
        return new Question(
                splits(groupings),
                restrictions.stream()
                        .map(restriction -> slice(restriction, false))
                        .toList(),
                all.stream().flatMap(hierarchy -> hierarchy.limit().stream()).toList());
    }

    List<Slice> hiddenDefaults() {
        return all.stream()
                .filter(GrantedHierarchy::isHidden)
                .map(hierarchy -> Slice.of(hierarchy.axis(), IntStream.of(hierarchy.defaultNode())))
                .toList();
    }

    private static List<Split> splits(List<Grouping> groupings) {
        return groupings.stream()
                .map(grouping -> {
                    GrantedHierarchy hierarchy = GrantedHierarchy.of(grouping.hierarchy());
                    return new Split(
                            hierarchy.axis(),
                            hierarchy.height(grouping.level()),
                            Optional.ofNullable(grouping.members())
                                    .<IntSet>map(members -> IntOpenHashSet.toSet(
                                            Arrays.stream(members).map(hierarchy::node))));
                })
                .toList();
    }

    private static Slice slice(Restriction restriction, boolean onlyWithValues) {
        List<GrantedHierarchy> hierarchies =
                restriction.hierarchies().stream().map(GrantedHierarchy::of).toList();
        Set<IntList> tuples = new LinkedHashSet<>();
        for (int tuple = 0; tuple < restriction.tupleCount(); tuple++) {
            IntList nodes = new IntArrayList(hierarchies.size());
            boolean kept = true;
            for (int place = 0; place < hierarchies.size(); place++) {
                nodes.add(hierarchies.get(place).node(restriction.members().get(place)[tuple]));
                kept &= !onlyWithValues || hierarchies.get(place).hasValues(nodes.getInt(place));
            }
            if (kept) {
                tuples.add(nodes);
            }
        }
        return new Slice(hierarchies.stream().map(GrantedHierarchy::axis).toList(), tuples, restriction.narrows());
    }
}
