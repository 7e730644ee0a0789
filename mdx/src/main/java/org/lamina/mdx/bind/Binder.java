package org.lamina.mdx.bind;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.lamina.mdx.eval.Block;
import org.lamina.mdx.eval.Category;
import org.lamina.mdx.eval.Cursor;
import org.lamina.mdx.eval.Expr;
import org.lamina.mdx.eval.MemberProperties;
import org.lamina.mdx.eval.RefExpr;
import org.lamina.mdx.eval.ScalarExpr;
import org.lamina.mdx.eval.SetExpr;
import org.lamina.mdx.space.Added;
import org.lamina.mdx.space.Subcube;
import org.lamina.mdx.space.Tree;
import org.lamina.mdx.space.TupleList;
import org.lamina.mdx.space.Tuples;
import org.lamina.mdx.syntax.Node;
import org.lamina.mdx.syntax.Notation;
import org.lamina.mdx.syntax.Position;
import org.lamina.mdx.syntax.Segment;
import org.lamina.model.Names;

/** Binds one formula, axis or WHERE clause. A set's alias holds from where it is given to the end of that. */
public final class Binder {
    /** What the place of an expression calls for. It settles whether {@code a * b} is a number or a cross join. */
    public enum Wanted {
        SET,
        SCALAR,
        ANY;

        private static final int PENALTY = 100;

        int penalty(Category result) {
            return (this == SET && result.isScalar()) || (this == SCALAR && !result.isScalar()) ? PENALTY : 0;
        }
    }

    /** The functions by which Mondrian knows that a formula looks at other periods. */
    private static final Set<String> TIME_STEPS = Set.of(
            "prevmember",
            "nextmember",
            "parallelperiod",
            "closingperiod",
            "cousin",
            "parent",
            "ancestor",
            "firstchild",
            "lastchild",
            "firstsibling",
            "lastsibling");

    private final Scope scope;
    private final Added.Origin origin;
    private final boolean shapesAxes;
    private final Conversions conversions;
    private final Map<String, SetExpr> aliases = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final LongList mentioned = new LongArrayList();
    private final Set<Tree> steppedTimes = new HashSet<>();

    /** The sets of axes and named sets hold only what the subselects leave, and those of a member's formula hold all. */
    Binder(Scope scope, Added.Origin origin, boolean shapesAxes) {
        this.scope = scope;
        this.origin = origin;
        this.shapesAxes = shapesAxes;
        conversions = new Conversions(scope.evaluation());
    }

    public Scope scope() {
        return scope;
    }

    public Conversions conversions() {
        return conversions;
    }

    public NameResolver names() {
        return new NameResolver(scope, origin);
    }

    /** For an expression whose members are not to give this one its format. */
    public Binder aside() {
        Binder other = new Binder(scope, origin, shapesAxes);
        other.aliases.putAll(aliases);
        return other;
    }

    /** Notes a member that the expression names. */
    public void mention(long member) {
        mentioned.add(member);
        scope.mention(member);
    }

    Set<Tree> steppedTimes() {
        return steppedTimes;
    }

    LongList mentioned() {
        return mentioned;
    }

    public SetExpr set(Node node) {
        return (SetExpr) bind(node, Category.SET);
    }

    public ScalarExpr scalar(Node node) {
        return (ScalarExpr) bind(node, Category.VALUE);
    }

    public Expr bind(Node node, Category needed) {
        Wanted wanted = needed.isScalar() ? Wanted.SCALAR : Wanted.ANY;
        return convert(bind(node, needed == Category.SET ? Wanted.SET : wanted), needed, node);
    }

    public Expr bind(Node node, Wanted wanted) {
        scope.evaluation().checkCancelled();
        return switch (node) {
            case Node.Call call
            when call.name().equals("()") && call.arguments().size() == 1 ->
                bind(call.arguments().getFirst(), wanted);
            case Node.Call call -> {
                Expr result = new Overloads(this, call, wanted).bind();
                if (TIME_STEPS.contains(Names.fold(call.name()))) {
                    result.trees().stream().filter(Tree::isTime).forEach(steppedTimes::add);
                }
                yield restricted(result);
            }
            case Node.Path path -> path(path.segments(), wanted);
            case Node.Dotted dotted -> bind(property(dotted.target(), dotted.segment()), wanted);
            case Node.Literal literal -> ScalarExpr.literal(literal.value());
            case Node.Parameter parameter ->
                ScalarExpr.literal(scope.parameters()
                        .given(parameter.name())
                        .orElseThrow(() -> parameter
                                .position()
                                .error("No value was given for the parameter @" + parameter.name() + ".")));
            case Node.Alias alias -> alias(alias);
            default -> throw node.position().error("An expression is missing here.");
        };
    }

    public Expr convert(Expr expr, Category needed, Node written) {
        if (Conversions.cost(expr, needed) >= Conversions.IMPOSSIBLE) {
            throw written.position()
                    .error("A " + needed + " is needed here, but this is "
                            + (expr.category() == Category.TEXT ? "" : "a ") + expr.category() + ".");
        }
        Expr converted = conversions.convert(expr, needed);
        return converted.category() == expr.category() ? converted : restricted(converted);
    }

    /** The category that all of some alternatives can be given most easily. */
    public Category common(List<Expr> alternatives, Wanted wanted, Position position) {
        ToLongFunction<Category> cost = to -> alternatives.stream()
                .mapToLong(each -> Conversions.cost(each, to))
                .sum();
        return Arrays.stream(Category.values())
                .filter(to ->
                        to != Category.NULL && to != Category.INTEGER && cost.applyAsLong(to) < Conversions.IMPOSSIBLE)
                .filter(to -> to == Category.VALUE
                        || !to.isScalar()
                        || alternatives.stream()
                                .allMatch(each -> each.category() == to || each.category() == Category.NULL))
                .min(Comparator.<Category>comparingLong(to -> cost.applyAsLong(to) + wanted.penalty(to))
                        .thenComparing(Comparator.reverseOrder()))
                .orElseThrow(() -> position.error("The alternatives must be of one kind, but are "
                        + alternatives.stream()
                                .map(each -> each.category().toString())
                                .distinct()
                                .collect(Collectors.joining(" and "))
                        + "."));
    }

    private Expr path(List<Segment> segments, Wanted wanted) {
        for (int length = 1; length < segments.size(); length++) {
            if (isProperty(segments.get(length), length == segments.size() - 1)) {
                Node node = new Node.Path(segments.subList(0, length));
                for (Segment segment : segments.subList(length, segments.size())) {
                    node = property(node, segment);
                }
                return bind(node, wanted);
            }
        }
        if (segments.size() == 1 && !segments.get(0).isKey()) {
            String name = segments.get(0).name();
            Optional<SetExpr> set = Optional.ofNullable(aliases.get(name))
                    .or(() -> scope.set(name, origin, segments.get(0).position()));
            if (set.isPresent()) {
                return set.get();
            }
        }
        RefExpr found = names().require(segments);
        if (found.category() == Category.MEMBER) {
            mention(found.constant().orElseThrow());
        }
        return found;
    }

    /** Nothing follows from a scalar, so in {@code Customers.Name.Members} the name is a level's. */
    private boolean isProperty(Segment segment, boolean isLast) {
        if (!segment.isBare()) {
            return false;
        }
        List<FunctionDefinition> properties = scope.functions().find(segment.name(), Notation.PROPERTY);
        return isLast
                ? !properties.isEmpty()
                        || (segment.name().contains("_") && MemberProperties.isIntrinsic(segment.name()))
                : properties.stream().anyMatch(property -> !property.result().isScalar());
    }

    /** A function such as {@code .Parent}, or else a member property such as {@code .Member_Caption}. */
    private Node property(Node target, Segment segment) {
        String name = segment.name();
        boolean isFunction = segment.isBare()
                && !scope.functions().find(name, Notation.PROPERTY).isEmpty();
        boolean isOfMember = MemberProperties.isIntrinsic(name)
                || scope.evaluation().space().trees().stream()
                        .flatMap(tree -> MemberProperties.declared(tree).stream())
                        .anyMatch(name::equalsIgnoreCase);
        return isFunction || !isOfMember
                ? new Node.Call(name, Notation.PROPERTY, List.of(target), segment.position())
                : new Node.Call(
                        "Properties",
                        Notation.METHOD,
                        List.of(target, new Node.Literal(name, segment.position())),
                        segment.position());
    }

    /** Inside an iteration over the set, its alias is the set being gone over. Elsewhere it is evaluated afresh. */
    private SetExpr alias(Node.Alias alias) {
        SetExpr set = set(alias.set());
        Cursor cursor = new Cursor(scope.evaluation(), alias.name());
        BitSet reads = (BitSet) set.reads().clone();
        reads.set(cursor.setSlot());
        Function<Block, Tuples[]> body = block -> cursor.set(block, 0) == null
                ? set.evaluate(block)
                : IntStream.range(0, block.size())
                        .mapToObj(row -> cursor.set(block, row))
                        .toArray(Tuples[]::new);
        aliases.put(alias.name(), new SetExpr(set.trees(), reads, body).named(cursor));
        return set.named(cursor);
    }

    /** A set that is not listed is made of ones that were restricted before. */
    private Expr restricted(Expr expr) {
        if (!shapesAxes || !(expr instanceof SetExpr set)) {
            return expr;
        }
        Subcube subcube = scope.evaluation().subcube();
        Function<Block, Tuples[]> body = block -> {
            Tuples[] sets = set.evaluate(block);
            if (subcube.restricts()) {
                IdentityHashMap<Tuples, Tuples> done = new IdentityHashMap<>();
                Arrays.setAll(
                        sets,
                        row -> done.computeIfAbsent(
                                sets[row], each -> each instanceof TupleList list ? subcube.restrict(list) : each));
            }
            return sets;
        };
        return new SetExpr(set.trees(), set.reads(), body, set.cursor(), set.isListing());
    }
}
