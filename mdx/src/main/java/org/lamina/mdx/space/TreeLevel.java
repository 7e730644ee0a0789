package org.lamina.mdx.space;

import java.util.Optional;
import org.lamina.model.cube.Level;
import org.lamina.semantic.LevelView;
import org.lamina.semantic.UniqueNames;

/** A level of a {@link Tree}. That of the measures has no view. */
public record TreeLevel(Tree tree, int depth, Optional<LevelView> view) {
    private static final String MEASURES_LEVEL = "MeasuresLevel";

    public String name() {
        return view.map(LevelView::name).orElse(MEASURES_LEVEL);
    }

    public String uniqueName() {
        return tree.uniqueName() + "." + UniqueNames.quote(name());
    }

    public String caption() {
        return view.flatMap(level -> level.presentation().caption()).orElse(name());
    }

    public boolean isAll() {
        return view.isPresent() && view.get().isAll();
    }

    public Level.Period period() {
        return view.map(LevelView::period).orElse(Level.Period.NONE);
    }

    /** Without calculated members. Do not change the array. */
    public int[] members() {
        return view.isPresent() ? tree.stored().at(view.get()) : tree.children(Tree.NULL);
    }
}
