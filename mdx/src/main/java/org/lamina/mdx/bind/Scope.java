package org.lamina.mdx.bind;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lamina.mdx.eval.Evaluation;
import org.lamina.mdx.eval.Formula;
import org.lamina.mdx.eval.SetExpr;
import org.lamina.mdx.space.Added;
import org.lamina.mdx.space.Ref;
import org.lamina.mdx.space.Tree;
import org.lamina.mdx.syntax.Position;
import org.lamina.mdx.syntax.Segment;
import org.lamina.model.Names;
import org.lamina.model.cube.Measure;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/** The names that a statement can use beside the cube's own: measures, calculated members, named sets and parameters. */
public final class Scope {
    private static final List<Added.Origin> LATEST_FIRST =
            List.of(Added.Origin.QUERY, Added.Origin.SESSION, Added.Origin.MODEL);

    private record MemberKey(Tree tree, int parent, String foldedName, Added.Origin origin) {}

    private record SetKey(String foldedName, Added.Origin origin) {}

    private final Evaluation evaluation;
    private final FunctionTable functions;
    private final Parameters parameters;
    private final Map<MemberKey, Integer> members = new HashMap<>();
    private final Map<SetKey, NamedSetValue> sets = new LinkedHashMap<>();
    private final Deque<Formula> unbound = new ArrayDeque<>();
    private final IntSet internalMeasures = new IntOpenHashSet();
    private final Set<Tree> steppedTimes = new HashSet<>();
    private final LongSet mentioned = new LongOpenHashSet();

    private boolean isLimited;

    public Scope(Evaluation evaluation, FunctionTable functions, Map<String, Object> parameterValues) {
        this.evaluation = evaluation;
        this.functions = functions;
        parameters = new Parameters(parameterValues);
    }

    public Evaluation evaluation() {
        return evaluation;
    }

    public Parameters parameters() {
        return parameters;
    }

    /** For an axis, a WHERE clause or a subselect. */
    public Binder binder() {
        return new Binder(this, Added.Origin.QUERY, true);
    }

    /** Binds the formulas of the members named so far, which finds their mistakes and the measures that they need. */
    public void bindMentioned() {
        while (!unbound.isEmpty()) {
            steppedTimes.addAll(unbound.remove().bound().steppedTimes());
        }
    }

    /** The time hierarchies in which the formulas that the statement names step from one member to another. */
    public Set<Tree> steppedTimes() {
        return Collections.unmodifiableSet(steppedTimes);
    }

    /** Notes a member that the statement will need. */
    public void mention(long member) {
        Tree tree = evaluation.space().treeOf(member);
        int number = Ref.number(member);
        if (tree.isDenied(number)) {
            throw new LaminaException(ErrorCode.INVALID_QUERY, Denials.MESSAGE);
        }
        if (number < 0 && mentioned.add(member)) {
            tree.storedMeasure(number).ifPresent(evaluation.facts()::expect);
            if (tree.isCalculated(number)) {
                unbound.add(evaluation.formula(tree, number));
            }
        }
    }

    /** The measure or calculated member of this name and parent that a formula of this origin sees, or the null member. */
    public int member(Tree tree, int parent, String name, Added.Origin origin) {
        int member = latest(origin, each -> members.get(new MemberKey(tree, parent, Names.fold(name), each)))
                .orElse(Tree.NULL);
        return origin != Added.Origin.MODEL && tree.isMeasures() && internalMeasures.contains(member)
                ? Tree.NULL
                : member;
    }

    public Optional<SetExpr> set(String name, Added.Origin origin, Position position) {
        return latest(origin, each -> sets.get(new SetKey(Names.fold(name), each)))
                .map(set -> set.reference(position));
    }

    void bindSet(Segment name, Added.Origin origin) {
        requireNonNull(sets.get(new SetKey(Names.fold(name.name()), origin))).reference(name.position());
    }

    FunctionTable functions() {
        return functions;
    }

    Stream<String> setNames() {
        return sets.values().stream().map(NamedSetValue::name);
    }

    /** For a role with limits, once all of the model is declared. */
    void limit() {
        isLimited = true;
        Denials denials = new Denials(evaluation);
        evaluation.space().trees().forEach(tree -> tree.deny(member -> denials.isDenied(tree, member)));
    }

    /** Whether the caller's role has limits, so that it must not learn what the model's formulas name. */
    public boolean isLimited() {
        return isLimited;
    }

    /** Leaves a measure to the formulas of the model alone. */
    void makeInternal(int measure) {
        internalMeasures.add(measure);
        evaluation.space().measures().withdraw(measure);
    }

    int declare(Measure.Stored measure) {
        Tree measures = evaluation.space().measures();
        int number = measures.add(new Added.Stored(measure, false));
        members.put(new MemberKey(measures, Tree.NULL, Names.fold(measure.name()), Added.Origin.MODEL), number);
        return number;
    }

    /** It hides a member of the same name and an earlier origin. */
    int declare(Tree tree, Added.Calculated member, Formula formula, Segment written) {
        MemberKey key = new MemberKey(tree, member.parent(), Names.fold(member.name()), member.origin());
        Integer earlier = members.get(key);
        if (earlier != null) {
            requireMondrian(written);
            return earlier;
        }
        tree.withdraw(member(tree, member.parent(), member.name(), member.origin()));
        int number = tree.add(member);
        members.put(key, number);
        evaluation.define(tree, number, formula);
        return number;
    }

    void declare(NamedSetValue set, Added.Origin origin, Segment written) {
        if (sets.putIfAbsent(new SetKey(Names.fold(set.name()), origin), set) != null) {
            requireMondrian(written);
        }
    }

    /** Mondrian keeps the first of two definitions, and saved reports rely on that. */
    private void requireMondrian(Segment repeated) {
        if (!evaluation.space().followsMondrian()) {
            throw repeated.position().error(repeated + " is defined twice.");
        }
    }

    private static <T> Optional<T> latest(Added.Origin origin, Function<Added.Origin, @Nullable T> lookup) {
        for (Added.Origin each : LATEST_FIRST.subList(LATEST_FIRST.indexOf(origin), LATEST_FIRST.size())) {
            T found = lookup.apply(each);
            if (found != null) {
                return Optional.of(found);
            }
        }
        return Optional.empty();
    }
}
