package org.lamina.mdx.bind;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.lamina.mdx.eval.Block;
import org.lamina.mdx.eval.Category;
import org.lamina.mdx.eval.Evaluation;
import org.lamina.mdx.eval.Expr;
import org.lamina.mdx.eval.RefExpr;
import org.lamina.mdx.eval.ScalarExpr;
import org.lamina.mdx.eval.Scalars;
import org.lamina.mdx.eval.SetExpr;
import org.lamina.mdx.eval.Shared;
import org.lamina.mdx.eval.TupleExpr;
import org.lamina.mdx.eval.Walk;
import org.lamina.mdx.space.Ref;
import org.lamina.mdx.space.Space;
import org.lamina.mdx.space.Tree;
import org.lamina.mdx.space.TupleList;
import org.lamina.mdx.space.Tuples;
import org.lamina.mdx.syntax.Node;
import org.lamina.mdx.syntax.Position;
import org.lamina.model.error.LaminaException;

/**
 * One use of a function, from which its definition builds an expression. Taking an argument notes what that reads, so
 * that the result knows what it depends on.
 */
public final class Call {
    /** From one member or level to another of the same tree. */
    public interface Step {
        int from(Tree tree, int number);
    }

    /** A {@link Step} that may depend on other arguments in the same row. */
    public interface RowStep<T> {
        T from(Tree tree, int number, int row);
    }

    /** What is said of a member, level or hierarchy. */
    public interface Description {
        @Nullable
        Object of(Tree tree, int number);
    }

    /** An argument: an expression, a symbol, or neither if it was left out or is taken as written. */
    record Argument(
            Node node,
            @Nullable Expr expr,
            @Nullable String symbol,
            @Nullable Category given) {
        Argument(Node node, @Nullable Expr expr, @Nullable String symbol) {
            this(node, expr, symbol, expr == null ? null : expr.category());
        }
    }

    private final Binder binder;
    private final FunctionDefinition definition;
    private final List<Argument> arguments;
    private final Position position;
    private final Binder.Wanted wanted;
    private final BitSet reads = new BitSet();
    private boolean isConstant = true;

    Call(
            Binder binder,
            FunctionDefinition definition,
            List<Argument> arguments,
            Position position,
            Binder.Wanted wanted) {
        this.binder = binder;
        this.definition = definition;
        this.arguments = arguments;
        this.position = position;
        this.wanted = wanted;
    }

    public Binder binder() {
        return binder;
    }

    public Evaluation evaluation() {
        return binder.scope().evaluation();
    }

    public Space space() {
        return evaluation().space();
    }

    public String name() {
        return definition.name();
    }

    public Position position() {
        return position;
    }

    public Binder.Wanted wanted() {
        return wanted;
    }

    public LaminaException error(String message) {
        return position.error(message);
    }

    public int count() {
        return arguments.size();
    }

    /** Whether there is an expression at this position. */
    public boolean has(int index) {
        return index < count() && arguments.get(index).expr() != null;
    }

    public boolean is(int index, Category category) {
        return has(index) && peek(index).category() == category;
    }

    /** Whether the argument was of this category before it was converted. */
    public boolean wasGiven(int index, Category category) {
        return arguments.get(index).given() == category;
    }

    public Node node(int index) {
        return arguments.get(index).node();
    }

    /** In capitals. */
    public String symbol(int index, String ifAbsent) {
        return index < count() ? Objects.requireNonNullElse(arguments.get(index).symbol(), ifAbsent) : ifAbsent;
    }

    public boolean hasSymbol(String symbol) {
        return arguments.stream().anyMatch(argument -> symbol.equals(argument.symbol()));
    }

    /** An argument, without noting what it reads. */
    public Expr peek(int index) {
        return requireNonNull(arguments.get(index).expr());
    }

    public <E extends Expr> E use(E expr) {
        reads.or(expr.reads());
        isConstant &= (expr instanceof RefExpr ref && ref.constant().isPresent())
                || (expr instanceof ScalarExpr scalar && scalar.isLiteral());
        return expr;
    }

    public ScalarExpr scalar(int index) {
        return (ScalarExpr) use(peek(index));
    }

    public ScalarExpr scalar(int index, Object ifAbsent) {
        return has(index) ? scalar(index) : ScalarExpr.literal(ifAbsent);
    }

    public RefExpr ref(int index) {
        return (RefExpr) use(peek(index));
    }

    public TupleExpr tuple(int index) {
        return (TupleExpr) use(peek(index));
    }

    public SetExpr set(int index) {
        return (SetExpr) use(peek(index));
    }

    /** An argument that is evaluated for each tuple of a set. Left out, it is the cell there. */
    public ScalarExpr over(SetExpr set, int index) {
        return over(
                set,
                has(index) ? (ScalarExpr) peek(index) : evaluation().cells().current());
    }

    public <E extends Expr> E over(SetExpr set, E body) {
        reads.or(Walk.outerReads(set, body));
        isConstant = false;
        return body;
    }

    public Walk walk(SetExpr set) {
        return new Walk(evaluation(), set.cursor());
    }

    /** What has been taken so far reads these slots. */
    public BitSet reads() {
        return (BitSet) reads.clone();
    }

    /** Of the category that the definition declares. */
    public ScalarExpr toScalar(Function<Block, Scalars> body) {
        return new ScalarExpr(definition.result(), reads(), body);
    }

    /** Of the category that the definition declares. Computed now if the arguments are constants. */
    public RefExpr toRef(List<Tree> trees, Function<Block, long[]> body) {
        RefExpr late = new RefExpr(definition.result(), trees, reads(), body);
        try {
            long ref = isConstant ? body.apply(evaluation().cubeDefaults())[0] : Ref.ABSENT;
            return isConstant ? RefExpr.constant(definition.result(), space().treeOf(ref), Ref.number(ref)) : late;
        } catch (LaminaException failure) {
            // It may stand in a branch that is never taken. If not, it fails again then.
            return late;
        }
    }

    public SetExpr toSet(List<Tree> trees, Function<Block, Tuples[]> body) {
        return new SetExpr(trees, reads(), Shared.sets(evaluation(), reads(), body));
    }

    /** A set made from each row's set alone. */
    public SetExpr mapSet(SetExpr set, UnaryOperator<Tuples> operation) {
        return toSet(
                set.trees(),
                block -> Arrays.stream(set.evaluate(block)).map(operation).toArray(Tuples[]::new));
    }

    /** Takes a step from each row's member. Nothing leads on from the null member. */
    public RefExpr step(RefExpr from, Step step) {
        return toRef(from.trees(), block -> step(from.evaluate(block), row -> step));
    }

    public long[] step(long[] refs, IntFunction<Step> stepOfRow) {
        for (int row = 0; row < refs.length; row++) {
            if (!Ref.isNull(refs[row])) {
                Tree tree = space().treeOf(refs[row]);
                refs[row] = Ref.of(tree, stepOfRow.apply(row).from(tree, Ref.number(refs[row])));
            }
        }
        return refs;
    }

    /** For each row, some members of the tree of its member. The null member gives none. The same array gives the same set. */
    public Tuples[] members(long[] refs, RowStep<int[]> step) {
        Tuples[] sets = new Tuples[refs.length];
        IdentityHashMap<int[], Tuples> known = new IdentityHashMap<>();
        for (int row = 0; row < refs.length; row++) {
            Tree tree = space().treeOf(refs[row]);
            int[] members = Ref.isNull(refs[row])
                    ? IntArrays.EMPTY_ARRAY
                    : step.from(tree, tree.single(Ref.number(refs[row])), row);
            sets[row] = members.length == 0
                    ? TupleList.EMPTY
                    : known.computeIfAbsent(members, _ -> TupleList.of(tree, members));
        }
        return sets;
    }

    /** A value for each row's member, level or hierarchy, which may be the null one. */
    public ScalarExpr describe(RefExpr ref, Description description) {
        return toScalar(block -> {
                    long[] refs = ref.evaluate(block);
                    return Scalars.of(
                            refs.length, row -> description.of(space().treeOf(refs[row]), Ref.number(refs[row])));
                })
                .shared();
    }

    /** The depth of a level, which must be one of the tree. */
    public int depthIn(Tree tree, long level) {
        if (Ref.tree(level) != tree.index()) {
            throw error(name() + " needs a level of " + tree + ", but has one of " + space().treeOf(level) + ".");
        }
        return Ref.number(level);
    }

    /** The trees of expressions that must all have the same ones, or none if they are not known. */
    public List<Tree> commonTrees(List<? extends Expr> all) {
        List<Tree> common = List.of();
        for (Expr each : all) {
            if (!common.isEmpty() && !each.trees().isEmpty() && !common.equals(each.trees())) {
                throw error(TupleList.mismatch(common, each.trees()));
            }
            common = common.isEmpty() ? each.trees() : common;
        }
        return common;
    }
}
