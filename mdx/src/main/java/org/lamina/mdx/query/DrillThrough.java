package org.lamina.mdx.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.lamina.engine.query.RowCursor;
import org.lamina.mdx.bind.NameResolver;
import org.lamina.mdx.eval.Block;
import org.lamina.mdx.eval.Category;
import org.lamina.mdx.eval.Compounds;
import org.lamina.mdx.eval.RefExpr;
import org.lamina.mdx.eval.SetExpr;
import org.lamina.mdx.result.FactRows;
import org.lamina.mdx.space.Filter;
import org.lamina.mdx.space.MemberNames;
import org.lamina.mdx.space.Ref;
import org.lamina.mdx.space.Space;
import org.lamina.mdx.space.Tree;
import org.lamina.mdx.space.TreeLevel;
import org.lamina.mdx.space.TupleList;
import org.lamina.mdx.syntax.Node;
import org.lamina.mdx.syntax.Position;
import org.lamina.mdx.syntax.Segment;
import org.lamina.mdx.syntax.Statement;
import org.lamina.model.cube.Level;
import org.lamina.model.cube.Measure;
import org.lamina.model.error.LaminaException;
import org.lamina.model.expression.Expression;
import org.lamina.model.table.Column;
import org.lamina.semantic.Facts;
import org.lamina.semantic.Restriction;

/** The facts behind the first cell of a query. */
public final class DrillThrough implements FactRows {
    private record Output(String name, Expression value) {}

    private final CubeScope cube;
    private final Space space;
    private final Facts facts;
    private final List<Column> columns;
    private final RowCursor cursor;
    private long rowsLeft;
    private int batchSize;
    private int row;

    public DrillThrough(CubeScope cube, Statement.DrillThrough statement) {
        this.cube = cube;
        space = cube.space();
        Position position = statement.query().select().position();
        Layout layout = Layout.of(cube, statement.query());
        Grid grid = new Grid(cube.evaluation(), layout, statement.query().select());
        boolean hasCell = grid.size() > 0 && layout.slicer().count() > 0;
        Block cell = layout.context();
        for (int axis = 0; hasCell && axis < layout.axes().size(); axis++) {
            cell = cell.with(grid.axis(axis).slice(0, 1));
        }
        int[] members = withoutAggregates(cell, position).row(0);
        facts = space.cube().facts(measure(members[0], position));
        List<Output> outputs = statement.returned().isEmpty()
                ? facts.columns().stream()
                        .map(column -> new Output(column.name(), column.value()))
                        .toList()
                : statement.returned().stream().map(this::output).toList();
        columns = outputs.stream()
                .map(output -> new Column(output.name(), output.value().type()))
                .toList();
        rowsLeft = hasCell ? statement.maxRows() : 0;
        cursor = facts.scan(
                restrictions(members, position),
                outputs.stream().map(Output::value).toList());
    }

    @Override
    public List<Column> columns() {
        return columns;
    }

    @Override
    public @Nullable List<@Nullable Object> next() {
        if (row == batchSize && rowsLeft > 0) {
            batchSize = cursor.nextBatch();
            row = 0;
            rowsLeft = batchSize == 0 ? 0 : rowsLeft;
        }
        if (rowsLeft == 0) {
            return null;
        }
        List<@Nullable Object> values = new ArrayList<>();
        cursor.columns().forEach(column -> values.add(column.value(row)));
        row++;
        rowsLeft--;
        return values;
    }

    /** Puts its set in the place of each calculated member that is an Aggregate. */
    private Block withoutAggregates(Block cell, Position position) {
        Block plain = cell;
        for (Tree tree : space.trees()) {
            int member = cell.get(tree.index(), 0);
            if (!tree.isMeasures() && tree.isCalculated(member)) {
                SetExpr set = cube.evaluation()
                        .formula(tree, member)
                        .bound()
                        .aggregated()
                        .orElseThrow(() -> calculated(tree, member, position));
                Block context =
                        plain.with(tree.index(), cube.evaluation().subcube().defaultMember(tree));
                plain = Compounds.place(context, set.evaluate(context)[0], false);
            }
        }
        return plain;
    }

    private Measure.Stored measure(int member, Position position) {
        Tree measures = space.measures();
        int named = member == Tree.NULL ? measures.defaultMember() : member;
        return measures.storedMeasure(named).orElseThrow(() -> calculated(measures, measures.single(named), position));
    }

    private List<Restriction> restrictions(int[] members, Position position) {
        List<Filter> filters = new ArrayList<>(cube.evaluation().facts().filters(members));
        for (Tree tree : space.trees().subList(1, space.trees().size())) {
            int member = members[tree.index()];
            if (tree.compound(member) == null && !tree.isAll(member)) {
                filters.add(Filter.at(member == Tree.NULL ? TupleList.of(tree) : TupleList.of(tree, member)));
            }
        }
        if (!filters.stream().map(Filter::tuples).allMatch(Compounds::areStored)) {
            throw position.error("There are no facts behind a set of calculated members.");
        }
        return filters.stream().map(Filter::restriction).toList();
    }

    private static LaminaException calculated(Tree tree, int member, Position position) {
        return position.error(
                "There are no facts behind " + MemberNames.uniqueName(tree, member) + ", which is calculated.");
    }

    /** A measure, a level, a hierarchy for its lowest level, or Key, Name or Caption of one, or a level's property. */
    private Output output(Node node) {
        Function<Level, Expression> part = Level::memberName;
        Node named = node;
        if (node instanceof Node.Call call && call.arguments().size() == 1) {
            part = switch (call.name().toUpperCase(Locale.ROOT)) {
                case "KEY", "MEMBERVALUE" -> Level::key;
                case "CAPTION" -> Level::memberCaption;
                case "NAME" -> Level::memberName;
                default ->
                    throw call.position()
                            .error("RETURN takes Key, Name, Caption and MemberValue, but not " + call.name() + ".");
            };
            named = call.arguments().get(0);
        }
        if (!(named instanceof Node.Path path)) {
            throw named.position().error("RETURN takes the names of levels, properties and measures.");
        }
        // Analysis Services writes a dimension as [$Store] here.
        List<Segment> name = new ArrayList<>(path.segments());
        name.set(
                0,
                new Segment(
                        name.get(0).spelling(), List.of(name.get(0).name().replaceFirst("^\\$", "")), path.position()));
        NameResolver names = cube.scope().binder().names();
        Optional<Output> property = name.size() == 1 || names.find(name).isPresent()
                ? Optional.empty()
                : names.find(name.subList(0, name.size() - 1))
                        .filter(owner -> owner.category() != Category.MEMBER)
                        .flatMap(owner -> property(level(owner), name.getLast()));
        if (property.isPresent()) {
            return property.get();
        }
        RefExpr found = names.require(name);
        if (found.category() != Category.MEMBER) {
            return ofLevel(level(found), level(found).name(), part, path.position());
        }
        Optional<Measure.Stored> measure =
                found.trees().get(0).storedMeasure(Ref.number(found.constant().orElseThrow()));
        return measure.filter(stored -> space.cube().facts(stored).table().equals(facts.table()))
                .map(stored -> new Output(stored.name(), stored.aggregation().argument()))
                .orElseThrow(
                        () -> path.position().error(Segment.join(name) + " is not a stored measure of these facts."));
    }

    private static TreeLevel level(RefExpr owner) {
        Tree tree = owner.trees().get(0);
        return owner.category() == Category.LEVEL
                ? tree.level(Ref.number(owner.constant().orElseThrow()))
                : tree.levels().getLast();
    }

    private Optional<Output> property(TreeLevel level, Segment name) {
        return level.view().stream()
                .flatMap(view -> view.properties().stream())
                .filter(property -> name.names(property.name()))
                .findFirst()
                .map(property -> ofLevel(level, property.name(), definition -> property.value(), name.position()));
    }

    private Output ofLevel(TreeLevel level, String name, Function<Level, Expression> part, Position position) {
        return level.view()
                .flatMap(view -> view.definition().flatMap(definition -> facts.onFacts(view, part.apply(definition))))
                .map(value -> new Output(name, value))
                .orElseThrow(() -> position.error("These facts have no column for " + level.uniqueName() + "."));
    }
}
