package org.lamina.xmla.discover;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.lamina.model.cube.Presentation;
import org.lamina.semantic.HierarchyView;
import org.lamina.semantic.Members;
import org.lamina.semantic.UniqueNames;

/**
 * A hierarchy of a cube.
 *
 * @param view empty for that of the measures
 */
record HierarchyRow(DimensionRow dimension, Optional<HierarchyView> view) {
    private static final int ORIGIN_USER = 1;
    private static final int ORIGIN_ATTRIBUTE = 2;
    private static final int ORIGIN_MEASURES = 6;
    private static final int BALANCED = 0;
    private static final int RAGGED = 1;
    private static final int UNBALANCED = 2;

    CubeRow cube() {
        return dimension.cube();
    }

    String name() {
        return view.map(HierarchyView::name).orElse(DimensionRow.MEASURES);
    }

    /** Mondrian's clients look {@code [Time.Weekly]} up as Time.Weekly. */
    String listedName() {
        String dotted = dimension.name() + "." + name();
        return uniqueName().equals(UniqueNames.quote(dotted)) ? dotted : name();
    }

    String uniqueName() {
        return view.map(HierarchyView::uniqueName).orElseGet(dimension::uniqueName);
    }

    Presentation presentation() {
        return view.map(HierarchyView::presentation).orElse(Presentation.PLAIN);
    }

    boolean isVisible() {
        return presentation().visible() && dimension.presentation().visible();
    }

    int ordinal() {
        return view.map(hierarchy -> hierarchy.ordinal() + 1).orElse(0);
    }

    /** A hierarchy of one plain level is what clients call an attribute. */
    int origin() {
        return view.map(hierarchy ->
                        !hierarchy.isParentChild() && hierarchy.levels().size() == 2 && hierarchy.hasAll()
                                ? ORIGIN_ATTRIBUTE
                                : ORIGIN_USER)
                .orElse(ORIGIN_MEASURES);
    }

    int structure() {
        if (view.filter(HierarchyView::isParentChild).isPresent()) {
            return UNBALANCED;
        }
        return view.filter(HierarchyView::isRagged).isPresent() ? RAGGED : BALANCED;
    }

    int cardinality() {
        return view.map(hierarchy -> hierarchy.members().size())
                .orElseGet(() -> cube().view().measures().size());
    }

    @Nullable
    String defaultMember() {
        if (view.isEmpty()) {
            return uniqueName() + "."
                    + UniqueNames.quote(cube().view().defaultMeasure().name());
        }
        int member = view.get().defaultMember();
        return member == Members.NONE ? null : view.get().members().uniqueName(member);
    }

    @Nullable
    String allMember() {
        return view.filter(HierarchyView::hasAll)
                .map(hierarchy -> hierarchy.members().uniqueName(0))
                .orElse(null);
    }

    List<LevelRow> levels() {
        return view.map(hierarchy -> hierarchy.levels().stream()
                        .map(level -> new LevelRow(this, Optional.of(level)))
                        .toList())
                .orElseGet(() -> List.of(new LevelRow(this, Optional.empty())));
    }
}
