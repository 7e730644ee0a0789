package org.lamina.mdx.function;

import static org.lamina.mdx.eval.Category.MEMBER;
import static org.lamina.mdx.eval.Category.SET;
import static org.lamina.mdx.eval.Category.TEXT;
import static org.lamina.mdx.eval.Category.TUPLE;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.lamina.mdx.bind.Binder;
import org.lamina.mdx.bind.Call;
import org.lamina.mdx.bind.FunctionTable;
import org.lamina.mdx.eval.Category;
import org.lamina.mdx.eval.Expr;
import org.lamina.mdx.eval.ScalarExpr;
import org.lamina.mdx.eval.Scalars;
import org.lamina.mdx.eval.SetExpr;
import org.lamina.mdx.eval.TupleExpr;
import org.lamina.mdx.space.MemberNames;
import org.lamina.mdx.space.Ref;
import org.lamina.mdx.space.Space;
import org.lamina.mdx.space.Tree;
import org.lamina.mdx.space.TupleList;
import org.lamina.mdx.syntax.MdxText;
import org.lamina.mdx.syntax.Node;
import org.lamina.mdx.syntax.Position;
import org.lamina.model.error.LaminaException;

/** Members, tuples and sets to text and back. */
final class TextConversions {
    private static final String OPTIONS = "hierarchy|CONSTRAINED?...";
    private static final String CONSTRAINED = " With CONSTRAINED the text may hold only names.";

    private TextConversions() {}

    static void define(FunctionTable table) {
        table.function(
                "StrToMember",
                "text, CONSTRAINED?",
                MEMBER,
                "The member that text gives." + CONSTRAINED,
                call -> parsed(call, MEMBER));
        table.function("Members", "text", MEMBER, "The member that text gives.", call -> parsed(call, MEMBER));
        table.function(
                "StrToTuple",
                "text, " + OPTIONS,
                TUPLE,
                "The tuple that text gives, of the given hierarchies." + CONSTRAINED,
                call -> parsed(call, TUPLE));
        table.function(
                "StrToSet",
                "text, " + OPTIONS,
                SET,
                "The set that text gives, of the given hierarchies." + CONSTRAINED,
                call -> parsed(call, SET));
        table.function(
                "MemberToStr",
                "member",
                TEXT,
                "A member's unique name.",
                call -> call.describe(
                        call.ref(0),
                        (tree, member) -> member == Tree.NULL ? null : MemberNames.uniqueName(tree, member)));
        table.function("TupleToStr", "tuple", TEXT, "A tuple as MDX writes it.", call -> {
            TupleExpr tuple = call.tuple(0);
            return call.toScalar(block -> {
                long[][] columns = tuple.evaluate(block);
                return Scalars.of(
                        block.size(),
                        row -> TupleExpr.isNull(columns, row)
                                ? ""
                                : spell(call.space(), TupleExpr.tuple(columns, row)));
            });
        });
        table.function("SetToStr", "set", TEXT, "A set as MDX writes it.", call -> {
            SetExpr set = call.set(0);
            return call.toScalar(block -> {
                        TupleList[] sets = set.lists(block);
                        return Scalars.of(sets.length, row -> spell(call.space(), sets[row]));
                    })
                    .shared();
        });
    }

    /** The expression that the first argument spells. Text that differs from row to row is bound as it turns up. */
    static Expr parsed(Call call, Category category) {
        ScalarExpr text = call.scalar(0);
        List<Tree> trees = IntStream.range(1, call.count())
                .filter(call::has)
                .mapToObj(call::ref)
                .flatMap(hierarchy -> hierarchy.trees().stream())
                .toList();
        Binder binder = call.binder().aside();
        Function<String, Expr> bind = written -> {
            Expr expr = binder.bind(parse(call, written, call.hasSymbol("CONSTRAINED")), category);
            if (!trees.isEmpty() && !expr.trees().isEmpty() && !trees.equals(expr.trees())) {
                throw call.error(TupleList.mismatch(trees, expr.trees()));
            }
            return expr;
        };
        Optional<Expr> early =
                text.isLiteral() ? attempt(() -> bind.apply(Objects.toString(text.literal(), ""))) : Optional.empty();
        if (early.isPresent()) {
            return early.get();
        }
        Map<String, Expr> bound = new HashMap<>();
        call.use(call.evaluation().cells().current());
        return Switch.of(call, category, trees, (block, taker) -> {
            Scalars texts = text.evaluate(block);
            Map<String, IntList> rows = new LinkedHashMap<>();
            IntStream.range(0, block.size())
                    .forEach(row -> rows.computeIfAbsent(texts.text(row), _ -> new IntArrayList())
                            .add(row));
            rows.forEach((written, own) -> taker.accept(bound.computeIfAbsent(written, bind), own.toIntArray()));
        });
    }

    /** Text that names nothing fails only the cells that need it. */
    private static Optional<Expr> attempt(Supplier<Expr> binding) {
        try {
            return Optional.of(binding.get());
        } catch (LaminaException failure) {
            return Optional.empty();
        }
    }

    static Node parse(Call call, String text, boolean onlyNames) {
        Position position = call.position();
        Node node = MdxText.expression(
                text,
                Position.startOf("the text given to " + call.name() + " at line " + position.line() + ", column "
                        + position.column()));
        if (onlyNames && !hasOnlyNames(call, node)) {
            throw call.error("This text may hold only the names of members, but is " + text);
        }
        return node;
    }

    private static boolean hasOnlyNames(Call call, Node node) {
        if (node instanceof Node.Path path) {
            return call.binder().names().require(path.segments()).category() == MEMBER;
        }
        return node instanceof Node.Call list
                && Set.of("{}", "()", ":").contains(list.name())
                && list.arguments().stream().allMatch(each -> hasOnlyNames(call, each));
    }

    private static String spell(Space space, TupleList set) {
        StringJoiner text = new StringJoiner(", ", "{", "}");
        for (int row = 0; row < set.size(); row++) {
            Arithmetic.checkLength(text.add(spell(space, set.tuple(row))).length());
        }
        return text.toString();
    }

    private static String spell(Space space, long[] tuple) {
        String members = Arrays.stream(tuple)
                .mapToObj(member -> MemberNames.uniqueName(space.treeOf(member), Ref.number(member)))
                .collect(Collectors.joining(", "));
        return tuple.length == 1 ? members : "(" + members + ")";
    }
}
