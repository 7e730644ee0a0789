package org.lamina.xmla.discover;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lamina.mdx.CubeCalculations;
import org.lamina.mdx.NamedMember;
import org.lamina.model.cube.Measure;
import org.lamina.semantic.Catalog;
import org.lamina.semantic.CubeView;
import org.lamina.xmla.rowset.Restrictions;
import org.lamina.xmla.rowset.Rowset;

/**
 * A cube, as the rowsets describe it. The one schema of a catalog has the catalog's name.
 *
 * @param named the members that the request's MEMBER_UNIQUE_NAME asks for
 */
record CubeRow(
        Catalog catalog, CubeView view, Supplier<CubeCalculations> calculations, Supplier<List<NamedMember>> named) {
    /** A rowset whose rows start with the catalog, schema and cube that they belong to. */
    static <T> Rowset.Builder<Discovery, T> rowset(
            String name,
            String guid,
            String description,
            Function<T, CubeRow> cube,
            BiFunction<CubeRow, Restrictions, Stream<T>> rows) {
        return Rowset.<Discovery, T>of(
                        name,
                        guid,
                        description,
                        (from, given) -> from.cubes(given).flatMap(each -> rows.apply(each, given)))
                .text("CATALOG_NAME", row -> cube.apply(row).catalogName())
                .text("SCHEMA_NAME", row -> cube.apply(row).catalogName())
                .text("CUBE_NAME", row -> cube.apply(row).view().name())
                .restrictBy("CATALOG_NAME", "SCHEMA_NAME", "CUBE_NAME");
    }

    String catalogName() {
        return catalog.model().name();
    }

    /** That of the measures comes first. */
    Stream<DimensionRow> dimensions() {
        return IntStream.rangeClosed(0, view.dimensions().size()).mapToObj(ordinal -> new DimensionRow(this, ordinal));
    }

    Stream<HierarchyRow> hierarchies(Restrictions given) {
        return dimensions()
                .filter(dimension -> given.allows("DIMENSION_UNIQUE_NAME", dimension.uniqueName()))
                .flatMap(DimensionRow::hierarchies)
                .filter(hierarchy -> given.allows("HIERARCHY_UNIQUE_NAME", hierarchy.uniqueName()));
    }

    Stream<Measure.Stored> storedMeasures() {
        return view.measures().stream().filter(Measure.Stored.class::isInstance).map(Measure.Stored.class::cast);
    }
}
