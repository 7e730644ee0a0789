package org.lamina.mdx.eval;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.primitives.Ints;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.lamina.mdx.space.MemberNames;
import org.lamina.mdx.space.Space;
import org.lamina.mdx.space.Tree;
import org.lamina.mdx.space.TreeLevel;
import org.lamina.model.cube.Property;
import org.lamina.semantic.LevelView;
import org.lamina.semantic.UniqueNames;

/** The properties of members: those that all have, those of the model's levels, and those of formulas. */
public final class MemberProperties {
    private static final long REGULAR_TYPE = 1;
    private static final long ALL_TYPE = 2;
    private static final long MEASURE_TYPE = 3;
    private static final long FORMULA_TYPE = 4;

    private interface Intrinsic {
        @Nullable
        Object of(Space space, Tree tree, int member);
    }

    private static final Map<String, Intrinsic> INTRINSICS = intrinsics();

    private final Evaluation evaluation;

    public MemberProperties(Evaluation evaluation) {
        this.evaluation = evaluation;
    }

    /** Whether every member has a property of this name. */
    public static boolean isIntrinsic(String name) {
        return INTRINSICS.containsKey(name.toUpperCase(Locale.ROOT));
    }

    /** The names of the properties that the model gives the levels of a tree. */
    public static List<String> declared(Tree tree) {
        return tree.levels().stream()
                .flatMap(level -> declared(level).stream())
                .distinct()
                .toList();
    }

    public static List<String> declared(TreeLevel level) {
        return level.view().stream()
                .flatMap(view -> view.properties().stream())
                .map(Property::name)
                .toList();
    }

    /** The key, or else the name. The unknown member has none among dates or numbers, so no range of them takes it in. */
    public static @Nullable Object memberValue(Tree tree, int member) {
        Object key = key(tree, member);
        if (key != null || member == Tree.NULL) {
            return key;
        }
        boolean isUnknownAmongValues = member >= 0
                && tree.levelOf(member)
                        .view()
                        .flatMap(LevelView::definition)
                        .filter(level -> !level.key().type().isText())
                        .isPresent();
        return isUnknownAmongValues ? null : MemberNames.name(tree, member);
    }

    /** Null where the member has no value for it. The context is for a formula's own properties. */
    public @Nullable Object get(Tree tree, int member, String name, Supplier<Block> context) {
        int owner = owner(tree, member, name);
        if (owner != Tree.NULL) {
            return tree.stored().property(owner, indexOf(tree.levelOf(owner), name));
        }
        String capitals = name.toUpperCase(Locale.ROOT);
        ScalarExpr own = ofFormula(tree, member, capitals);
        if (own != null) {
            return own.evaluate(context.get()).value(0);
        }
        Intrinsic intrinsic = INTRINSICS.get(capitals);
        return intrinsic == null ? null : intrinsic.of(evaluation.space(), tree, member);
    }

    /** Whether the name is that of a property which the member could have a value for. */
    public boolean has(Tree tree, int member, String name) {
        return isIntrinsic(name)
                || ofFormula(tree, member, name.toUpperCase(Locale.ROOT)) != null
                || tree.levels().stream()
                        .anyMatch(level -> level.depth() <= tree.levelOf(member).depth() && indexOf(level, name) >= 0);
    }

    private @Nullable ScalarExpr ofFormula(Tree tree, int member, String capitals) {
        return tree.isCalculated(member)
                ? evaluation.formula(tree, member).bound().properties().get(capitals)
                : null;
    }

    /** The stored member itself or the nearest ancestor whose level has the property. */
    private static int owner(Tree tree, int member, String name) {
        int owner = Math.max(Tree.NULL, tree.single(member));
        while (owner != Tree.NULL && indexOf(tree.levelOf(owner), name) < 0) {
            owner = tree.parent(owner);
        }
        return owner;
    }

    private static int indexOf(TreeLevel level, String name) {
        List<Property> properties = level.view().map(LevelView::properties).orElse(List.of());
        return Iterables.indexOf(properties, property -> property.name().equalsIgnoreCase(name));
    }

    private static @Nullable Object key(Tree tree, int member) {
        return tree.single(member) < 0 ? null : tree.stored().key(tree.plain(member));
    }

    private static long type(Tree tree, int member) {
        if (tree.isCalculated(member)) {
            return FORMULA_TYPE;
        }
        if (tree.isMeasures()) {
            return MEASURE_TYPE;
        }
        return tree.isAll(member) ? ALL_TYPE : REGULAR_TYPE;
    }

    private static long ordinal(Tree tree, int member) {
        return tree.isMeasures() ? Ints.indexOf(tree.order().allMeasures(), member) : Math.max(-1, tree.single(member));
    }

    private static Map<String, Intrinsic> intrinsics() {
        Map<String, Intrinsic> all = new HashMap<>();
        BiConsumer<String, Intrinsic> define =
                (names, value) -> Splitter.on(' ').split(names).forEach(name -> all.put(name, value));
        define.accept("NAME MEMBER_NAME", (space, tree, member) -> MemberNames.name(tree, member));
        define.accept("CAPTION MEMBER_CAPTION", (space, tree, member) -> MemberNames.caption(tree, member));
        define.accept("UNIQUE_NAME MEMBER_UNIQUE_NAME", (space, tree, member) -> MemberNames.uniqueName(tree, member));
        define.accept("KEY KEY0 MEMBER_KEY", (space, tree, member) -> key(tree, member));
        define.accept("MEMBER_VALUE", (space, tree, member) -> memberValue(tree, member));
        define.accept("MEMBER_TYPE", (space, tree, member) -> type(tree, member));
        define.accept("MEMBER_ORDINAL", (space, tree, member) -> ordinal(tree, member));
        define.accept(
                "MEMBER_GUID SCHEMA_NAME CATALOG_NAME UNARY_OPERATOR CUSTOM_ROLLUP", (space, tree, member) -> null);
        define.accept("CUBE_NAME", (space, tree, member) -> space.cube().name());
        define.accept("DIMENSION_UNIQUE_NAME", (space, tree, member) -> UniqueNames.quote(tree.dimensionName()));
        define.accept("HIERARCHY_UNIQUE_NAME", (space, tree, member) -> tree.uniqueName());
        define.accept(
                "LEVEL_UNIQUE_NAME",
                (space, tree, member) -> tree.levelOf(member).uniqueName());
        define.accept("LEVEL_NUMBER", (space, tree, member) ->
                (long) tree.levelOf(member).depth());
        define.accept("DEPTH", (space, tree, member) -> (long) tree.depth(member));
        define.accept("CHILDREN_CARDINALITY", (space, tree, member) -> (long) tree.childCount(member));
        define.accept("PARENT_COUNT", (space, tree, member) -> tree.parent(member) == Tree.NULL ? 0L : 1L);
        define.accept("PARENT_LEVEL", (space, tree, member) ->
                (long) tree.levelOf(tree.parent(member)).depth());
        define.accept(
                "PARENT_UNIQUE_NAME",
                (space, tree, member) ->
                        tree.parent(member) == Tree.NULL ? null : MemberNames.uniqueName(tree, tree.parent(member)));
        define.accept(
                "IS_DATAMEMBER",
                (space, tree, member) ->
                        member >= 0 && tree.plain(member) >= tree.stored().size());
        define.accept("IS_PLACEHOLDERMEMBER", (space, tree, member) -> false);
        define.accept(
                "DESCRIPTION",
                (space, tree, member) -> tree.presentation(member).description().orElse(null));
        define.accept(
                "VISIBLE $VISIBLE",
                (space, tree, member) -> tree.presentation(member).visible());
        define.accept(
                "FORMAT_STRING",
                (space, tree, member) -> tree.storedMeasure(member)
                        .flatMap(measure -> measure.format())
                        .orElse(null));
        return Map.copyOf(all);
    }
}
