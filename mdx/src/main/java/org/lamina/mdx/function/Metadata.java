package org.lamina.mdx.function;

import static org.lamina.mdx.eval.Category.DIMENSION;
import static org.lamina.mdx.eval.Category.HIERARCHY;
import static org.lamina.mdx.eval.Category.LEVEL;
import static org.lamina.mdx.eval.Category.LOGICAL;
import static org.lamina.mdx.eval.Category.MEMBER;
import static org.lamina.mdx.eval.Category.NUMBER;
import static org.lamina.mdx.eval.Category.TEXT;
import static org.lamina.mdx.eval.Category.VALUE;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.lamina.mdx.bind.Call;
import org.lamina.mdx.bind.Declarations;
import org.lamina.mdx.bind.FunctionTable;
import org.lamina.mdx.eval.Expr;
import org.lamina.mdx.eval.MemberProperties;
import org.lamina.mdx.eval.RefExpr;
import org.lamina.mdx.eval.ScalarExpr;
import org.lamina.mdx.eval.Scalars;
import org.lamina.mdx.space.Added;
import org.lamina.mdx.space.MemberNames;
import org.lamina.mdx.space.Ref;
import org.lamina.mdx.space.Space;
import org.lamina.mdx.space.Tree;
import org.lamina.mdx.space.TreeLevel;
import org.lamina.mdx.syntax.Node;
import org.lamina.model.Names;
import org.lamina.model.cube.Kpi;
import org.lamina.model.error.Suggestions;
import org.lamina.semantic.UniqueNames;

/** Names and properties, and the ways from a member to its level, hierarchy and dimension. */
final class Metadata {
    private Metadata() {}

    static void define(FunctionTable table) {
        names(table, "Name", "name", MemberNames::name, TreeLevel::name, Metadata::hierarchyName, Tree::dimensionName);
        names(
                table,
                "UniqueName",
                "unique name",
                MemberNames::uniqueName,
                TreeLevel::uniqueName,
                (space, tree) -> tree.uniqueName(),
                tree -> UniqueNames.quote(tree.dimensionName()));
        names(
                table,
                "Caption",
                "caption",
                MemberNames::caption,
                TreeLevel::caption,
                (space, tree) -> tree.isMeasures()
                        ? Tree.MEASURES
                        : tree.view().presentation().captionOr(tree.view().name()),
                tree -> tree.isMeasures()
                        ? Tree.MEASURES
                        : tree.view().dimension().presentation().captionOr(tree.dimensionName()));
        table.property(
                "Ordinal",
                "level",
                NUMBER,
                "The depth of a level, counted from 0.",
                call -> call.describe(call.ref(0), (tree, depth) -> depth == Tree.NULL ? null : depth));
        table.property(
                "Level",
                "member",
                LEVEL,
                "A member's level.",
                call -> call.binder().convert(call.ref(0), LEVEL, call.node(0)));
        table.property(
                "Hierarchy",
                "member|level|hierarchy",
                HIERARCHY,
                "The hierarchy that it belongs to.",
                call -> call.binder().convert(call.ref(0), HIERARCHY, call.node(0)));
        table.property(
                "Dimension",
                "member|level|hierarchy|dimension",
                DIMENSION,
                "The dimension that it belongs to.",
                Metadata::dimension);
        table.function(
                "Dimensions",
                "number|text",
                HIERARCHY,
                "A hierarchy by its position, with the measures at 0, or by its name.",
                Metadata::dimensions);
        table.method("Levels", "hierarchy, number|text", LEVEL, "A level by its depth or its name.", Metadata::levels);
        table.function(
                "Levels", "text", LEVEL, "A level by its unique name.", call -> TextConversions.parsed(call, LEVEL));
        table.method(
                "Properties",
                "member, text, TYPED?",
                VALUE,
                "The value of a member's property, of the type that the model gives it.",
                Metadata::properties);
        table.property(
                "MemberValue",
                "member",
                VALUE,
                "A member's key, or else its name. Empty for the unknown member of a level of dates or numbers.",
                call -> call.describe(call.ref(0), (tree, member) -> MemberProperties.memberValue(tree, member)));
        table.property(
                "OrderKey",
                "member",
                VALUE,
                "The value by which the model sorts a member among its siblings.",
                call -> call.describe(
                        call.ref(0),
                        (tree, member) -> tree.single(member) < 0
                                ? MemberNames.name(tree, member)
                                : tree.stored().order(tree.plain(member))));
        table.property(
                "Value",
                "tuple",
                VALUE,
                "The cell at a member or tuple.",
                call -> call.evaluation().cells().at(call.tuple(0)));
        table.function(
                "IsLeaf",
                "member",
                LOGICAL,
                "Whether a member has no children.",
                call -> call.describe(
                        call.ref(0), (tree, member) -> member != Tree.NULL && tree.childCount(member) == 0));
        table.function(
                "IsAncestor",
                "member, member",
                LOGICAL,
                "Whether the first member is above the second.",
                call -> relation(call, (tree, one, other) -> tree.covers(one, tree.parent(other))));
        table.function(
                "IsSibling",
                "member, member",
                LOGICAL,
                "Whether two members have the same parent.",
                call -> relation(call, (tree, one, other) -> tree.parent(one) == tree.parent(other)));
        for (String part : List.of("Value", "Goal", "Status", "Trend")) {
            table.function(
                    "KPI" + part,
                    "text",
                    MEMBER,
                    "The measure that holds the " + part.toLowerCase(Locale.ROOT) + " of a KPI.",
                    call -> kpi(call, part));
        }
    }

    private interface Relation {
        boolean holds(Tree tree, int one, int other);
    }

    private static void names(
            FunctionTable table,
            String function,
            String what,
            BiFunction<Tree, Integer, String> ofMember,
            Function<TreeLevel, String> ofLevel,
            BiFunction<Space, Tree, String> ofHierarchy,
            Function<Tree, String> ofDimension) {
        table.property(function, "member|level|hierarchy|dimension", TEXT, "Its " + what + ".", call -> {
            RefExpr ref = call.ref(0);
            return call.describe(ref, (tree, number) -> switch (ref.category()) {
                case MEMBER -> ofMember.apply(tree, number);
                case LEVEL -> number == Tree.NULL ? null : ofLevel.apply(tree.level(number));
                case HIERARCHY -> ofHierarchy.apply(call.space(), tree);
                default -> ofDimension.apply(tree);
            });
        });
    }

    private static String hierarchyName(Space space, Tree tree) {
        String name = tree.isMeasures() ? Tree.MEASURES : tree.view().name();
        return space.followsMondrian() && !name.equals(tree.dimensionName()) ? tree.dimensionName() + "." + name : name;
    }

    private static RefExpr dimension(Call call) {
        RefExpr ref = call.ref(0);
        Space space = call.space();
        return call.toRef(
                ref.trees().stream().map(space::mainTreeOf).toList(),
                block -> Arrays.stream(ref.evaluate(block))
                        .map(each -> Ref.of(space.mainTreeOf(space.treeOf(each)), 0))
                        .toArray());
    }

    private static Expr dimensions(Call call) {
        ScalarExpr which = call.scalar(0);
        List<Tree> trees = call.space().trees();
        return call.toRef(List.of(), block -> {
            Scalars values = which.evaluate(block);
            return IntStream.range(0, block.size())
                    .mapToLong(row -> {
                        if (values.isObject(row)) {
                            return Ref.of(named(call, values.text(row)), 0);
                        }
                        int position = (int) values.number(row);
                        if (position < 0 || position >= trees.size()) {
                            throw call.error("Dimensions takes 0 to " + (trees.size() - 1) + ", not " + position + ".");
                        }
                        return Ref.of(trees.get(position), 0);
                    })
                    .toArray();
        });
    }

    /** A name in one part needs no brackets. */
    private static Tree named(Call call, String name) {
        Node written = TextConversions.parse(call, name.startsWith("[") ? name : UniqueNames.quote(name), false);
        return call.binder().aside().bind(written, HIERARCHY).trees().stream()
                .findFirst()
                .orElseThrow(() -> call.error(name + " is not the name of a hierarchy."));
    }

    private static RefExpr levels(Call call) {
        RefExpr hierarchy = call.ref(0);
        ScalarExpr which = call.scalar(1);
        return call.toRef(hierarchy.trees(), block -> {
            Scalars values = which.evaluate(block);
            return call.step(
                    hierarchy.evaluate(block),
                    row -> (tree, number) -> tree.levels().stream()
                            .filter(level -> values.isObject(row)
                                    ? level.name().equalsIgnoreCase(values.text(row))
                                    : level.depth() == (int) values.number(row))
                            .findFirst()
                            .orElseThrow(() -> call.error(tree + " has no level " + values.text(row) + ". It has "
                                    + tree.levels().stream()
                                            .map(level -> level.depth() + " " + level.name())
                                            .collect(Collectors.joining(", "))
                                    + "."))
                            .depth());
        });
    }

    private static ScalarExpr properties(Call call) {
        RefExpr member = call.ref(0);
        ScalarExpr name = call.scalar(1);
        MemberProperties properties = new MemberProperties(call.evaluation());
        // A calculated member's property is an expression, which may read any cell.
        if (member.tree().map(tree -> tree.calculated().length > 0).orElse(true)) {
            call.use(call.evaluation().cells().current());
        }
        return call.toScalar(block -> {
                    long[] members = member.evaluate(block);
                    Scalars names = name.evaluate(block);
                    return Scalars.of(block.size(), row -> {
                        Tree tree = call.space().treeOf(members[row]);
                        int number = Ref.number(members[row]);
                        Object value = properties.get(tree, number, names.text(row), () -> block.range(row, row + 1));
                        if (value == null && number != Tree.NULL && !properties.has(tree, number, names.text(row))) {
                            throw call.error(
                                    MemberNames.uniqueName(tree, number) + " has no property '" + names.text(row) + "'."
                                            + Suggestions.didYouMean(
                                                    names.text(row), MemberProperties.declared(tree.levelOf(number))));
                        }
                        return value;
                    });
                })
                .shared();
    }

    private static ScalarExpr relation(Call call, Relation relation) {
        RefExpr first = call.ref(0);
        RefExpr second = call.ref(1);
        return call.toScalar(block -> {
            long[] ones = first.evaluate(block);
            long[] others = second.evaluate(block);
            return Scalars.logical(
                    block.size(),
                    row -> Ref.tree(ones[row]) == Ref.tree(others[row])
                            && !Ref.isNull(ones[row])
                            && !Ref.isNull(others[row])
                            && relation.holds(
                                    call.space().treeOf(ones[row]), Ref.number(ones[row]), Ref.number(others[row])));
        });
    }

    private static RefExpr kpi(Call call, String part) {
        ScalarExpr name = call.scalar(0);
        Tree measures = call.space().measures();
        List<String> kpis = call.space().cube().calculations().kpis().stream()
                .map(Kpi::name)
                .toList();
        RefExpr measure = call.toRef(List.of(measures), block -> {
            Scalars names = name.evaluate(block);
            return IntStream.range(0, block.size())
                    .mapToObj(names::text)
                    .map(written -> Names.find(kpis, Function.identity(), written)
                            .orElseThrow(() -> call.error(
                                    "There is no KPI '" + written + "'." + Suggestions.didYouMean(written, kpis))))
                    .mapToLong(kpi -> Ref.of(
                            measures,
                            call.binder()
                                    .scope()
                                    .member(
                                            measures,
                                            Tree.NULL,
                                            Declarations.kpiMeasure(kpi, part),
                                            Added.Origin.MODEL)))
                    .toArray();
        });
        measure.constant().ifPresent(call.binder()::mention);
        return measure;
    }
}
