package org.lamina.mdx;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.lamina.mdx.bind.Declarations;
import org.lamina.mdx.bind.Denials;
import org.lamina.mdx.bind.UnknownMemberException;
import org.lamina.mdx.eval.Formula;
import org.lamina.mdx.eval.SetExpr;
import org.lamina.mdx.query.CubeScope;
import org.lamina.mdx.query.ShownMember;
import org.lamina.mdx.space.Added;
import org.lamina.mdx.space.MemberNames;
import org.lamina.mdx.space.Tree;
import org.lamina.mdx.syntax.Definition;
import org.lamina.mdx.syntax.Position;
import org.lamina.model.Names;
import org.lamina.model.cube.NamedSet;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/** Lists and checks the calculated members and named sets of one cube. */
final class CalculationList {
    /** Not empty, because Excel knows a calculated measure by its having a formula. */
    private static final String WITHHELD = "(hidden)";

    private final CubeScope cube;

    CalculationList(CubeScope cube) {
        this.cube = cube;
    }

    /** Fails for a formula of the model that is wrong whatever rows are loaded. */
    void check() {
        Stream<Runnable> members = ownMembers().map(member -> () -> formula(member));
        Stream<Runnable> sets =
                cube.space().cube().calculations().sets().stream().map(set -> () -> set(set, Added.Origin.MODEL));
        Stream.concat(members, sets)
                .flatMap(binding -> Denials.failure(binding).stream())
                .filter(failure ->
                        failure.code() == ErrorCode.INVALID_QUERY && !(failure instanceof UnknownMemberException))
                .findFirst()
                .ifPresent(failure -> {
                    throw new LaminaException(
                            ErrorCode.INVALID_MODEL,
                            "Cube " + cube.space().cube().name() + ": " + failure.getMessage(),
                            failure);
                });
    }

    CubeCalculations list(List<Definition> ofSession) {
        List<CubeCalculations.CalculatedMemberInfo> members = ownMembers()
                .filter(declared -> Ints.contains(declared.tree().calculated(), declared.member())
                        || cube.declarations().isOfKpi(declared))
                .filter(declared -> !declared.tree().isDenied(declared.member()))
                .map(this::describe)
                .toList();
        Map<String, CubeCalculations.NamedSetInfo> sets = new LinkedHashMap<>();
        cube.space().cube().calculations().sets().forEach(set -> describe(set, Added.Origin.MODEL, true, sets));
        ofSession.stream()
                .filter(definition -> definition.kind() != Definition.Kind.MEMBER)
                .forEach(definition -> describe(
                        new NamedSet(definition.lastSegment().name(), "", Declarations.presentation(definition)),
                        Added.Origin.SESSION,
                        definition.kind() == Definition.Kind.SET,
                        sets));
        return new CubeCalculations(members, List.copyOf(sets.values()));
    }

    /** A measure that a combined cube does not pick from its part may name what only that part has. */
    private Stream<Declarations.Declared> ownMembers() {
        return cube.declarations().members().stream()
                .filter(declared -> !declared.tree().isMeasures()
                        || cube.scope()
                                        .member(
                                                declared.tree(),
                                                Tree.NULL,
                                                MemberNames.name(declared.tree(), declared.member()),
                                                Added.Origin.QUERY)
                                != Tree.NULL);
    }

    private CubeCalculations.CalculatedMemberInfo describe(Declarations.Declared declared) {
        Tree tree = declared.tree();
        Added.Calculated member = (Added.Calculated) requireNonNull(tree.added(declared.member()));
        return new CubeCalculations.CalculatedMemberInfo(
                new ShownMember(cube.evaluation(), tree, declared.member()),
                tree.uniqueName(),
                Math.max(Tree.NULL, member.parent()),
                shown(declared.formula()),
                member.presentation(),
                member.origin() == Added.Origin.SESSION);
    }

    private void describe(
            NamedSet set, Added.Origin origin, boolean isDynamic, Map<String, CubeCalculations.NamedSetInfo> sets) {
        if (Denials.failure(() -> set(set, origin)).isEmpty()) {
            List<String> hierarchies =
                    set(set, origin).trees().stream().map(Tree::uniqueName).toList();
            sets.put(
                    Names.fold(set.name()),
                    new CubeCalculations.NamedSetInfo(
                            set.name(),
                            hierarchies,
                            shown(set.mdx()),
                            set.presentation(),
                            origin == Added.Origin.SESSION,
                            isDynamic));
        }
    }

    /** A formula that works for a role may still name a measure that is hidden from it. */
    private String shown(String formula) {
        return cube.scope().isLimited() && !formula.isEmpty() ? WITHHELD : formula;
    }

    private Formula.Bound formula(Declarations.Declared declared) {
        return cube.evaluation().formula(declared.tree(), declared.member()).bound();
    }

    private SetExpr set(NamedSet set, Added.Origin origin) {
        return cube.scope().set(set.name(), origin, Position.START).orElseThrow();
    }
}
