package org.lamina.xmla.discover;

import java.util.Optional;
import org.lamina.model.cube.Level;
import org.lamina.model.cube.Presentation;
import org.lamina.semantic.LevelView;
import org.lamina.semantic.UniqueNames;

/**
 * A level of a hierarchy.
 *
 * @param view empty for that of the measures
 */
record LevelRow(HierarchyRow hierarchy, Optional<LevelView> view, String uniqueName) {
    private static final int TYPE_ALL = 1;

    LevelRow(HierarchyRow hierarchy, Optional<LevelView> view) {
        this(hierarchy, view, hierarchy.uniqueName() + "." + UniqueNames.quote(nameOf(view)));
    }

    CubeRow cube() {
        return hierarchy.cube();
    }

    String name() {
        return nameOf(view);
    }

    int number() {
        return view.map(LevelView::depth).orElse(0);
    }

    Presentation presentation() {
        return view.map(LevelView::presentation).orElse(Presentation.PLAIN);
    }

    Optional<Level> definition() {
        return view.flatMap(LevelView::definition);
    }

    int cardinality() {
        return view.map(level -> level.hierarchy().members().at(level).length).orElseGet(hierarchy::cardinality);
    }

    private static String nameOf(Optional<LevelView> view) {
        return view.map(LevelView::name).orElse("MeasuresLevel");
    }

    /** One of the MDLEVEL_TYPE constants. */
    int type() {
        if (view.filter(LevelView::isAll).isPresent()) {
            return TYPE_ALL;
        }
        return switch (view.map(LevelView::period).orElse(Level.Period.NONE)) {
            case NONE -> 0;
            case YEAR -> 0x14;
            case HALF_YEAR -> 0x24;
            case QUARTER -> 0x44;
            case MONTH -> 0x84;
            case WEEK -> 0x104;
            case DAY -> 0x204;
        };
    }
}
