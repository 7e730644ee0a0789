package org.lamina.semantic;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lamina.engine.TestStore;
import org.lamina.model.Names;
import org.lamina.model.cube.Measure;

/** Short ways to ask a cube by names. */
final class Views {
    private Views() {}

    static CubeView cube(TestStore store, String name, Access access) {
        return new SemanticLayer(store.engine())
                .open(store.context(), access)
                .findCube(name)
                .orElseThrow();
    }

    /** By the hierarchy's own name. */
    static HierarchyView hierarchy(CubeView cube, String name) {
        return Names.find(cube.hierarchies(), HierarchyView::name, name).orElseThrow();
    }

    static LevelView level(CubeView cube, String hierarchy, String name) {
        return Names.find(hierarchy(cube, hierarchy).levels(), LevelView::name, name)
                .orElseThrow();
    }

    static Measure.Stored measure(CubeView cube, String name) {
        return (Measure.Stored) Names.find(cube.measures(), Measure::name, name).orElseThrow();
    }

    /** A step that starts with an ampersand is a key. */
    static int find(HierarchyView hierarchy, String... path) {
        return hierarchy
                .members()
                .find(
                        Members.NONE,
                        Stream.of(path)
                                .map(step -> new Members.Step(step.replaceFirst("^&", ""), step.startsWith("&")))
                                .toList());
    }

    static Restriction under(CubeView cube, String hierarchy, String... path) {
        int member = find(hierarchy(cube, hierarchy), path);
        assertThat(member).isNotNegative();
        return Restriction.to(hierarchy(cube, hierarchy), member);
    }

    static List<String> uniqueNames(HierarchyView hierarchy) {
        return IntStream.range(0, hierarchy.members().size())
                .mapToObj(hierarchy.members()::uniqueName)
                .toList();
    }

    /** The cells that have a value, in the order of their members, each as "name=value". */
    static List<String> totals(CubeView cube, String measure, LevelView level, Restriction... restrictions) {
        Cells cells = cube.cells(List.of(measure(cube, measure)), List.of(Grouping.by(level)), List.of(restrictions));
        Members members = level.hierarchy().members();
        return Arrays.stream(members.at(level))
                .map(member -> cells.find(new int[][] {{member}}, 0))
                .filter(row -> row >= 0 && !cells.isNull(0, row))
                .mapToObj(row -> members.name(cells.members(0)[row]) + "=" + cells.value(0, row))
                .toList();
    }

    static String total(CubeView cube, String measure, Restriction... restrictions) {
        Cells cells = cube.cells(List.of(measure(cube, measure)), List.of(), List.of(restrictions));
        return cells.size() == 0 ? "empty" : String.valueOf(cells.value(0, 0));
    }
}
