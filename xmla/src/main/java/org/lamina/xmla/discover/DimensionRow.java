package org.lamina.xmla.discover;

import java.util.Optional;
import java.util.stream.Stream;
import org.lamina.model.cube.Presentation;
import org.lamina.semantic.DimensionView;
import org.lamina.semantic.UniqueNames;

/** A dimension of a cube. The one with ordinal 0 holds the measures. */
record DimensionRow(CubeRow cube, int ordinal) {
    static final String MEASURES = "Measures";

    private static final int TYPE_TIME = 1;
    private static final int TYPE_MEASURES = 2;
    private static final int TYPE_OTHER = 3;

    String name() {
        return view().map(DimensionView::name).orElse(MEASURES);
    }

    String uniqueName() {
        return UniqueNames.quote(name());
    }

    Presentation presentation() {
        return view().map(DimensionView::presentation).orElse(Presentation.PLAIN);
    }

    int type() {
        return view().map(view -> view.isTime() ? TYPE_TIME : TYPE_OTHER).orElse(TYPE_MEASURES);
    }

    Stream<HierarchyRow> hierarchies() {
        return view().map(view ->
                        view.hierarchies().stream().map(hierarchy -> new HierarchyRow(this, Optional.of(hierarchy))))
                .orElseGet(() -> Stream.of(new HierarchyRow(this, Optional.empty())));
    }

    HierarchyRow firstHierarchy() {
        return hierarchies().findFirst().orElseThrow();
    }

    Optional<DimensionView> view() {
        return ordinal == 0
                ? Optional.empty()
                : Optional.of(cube.view().dimensions().get(ordinal - 1));
    }
}
