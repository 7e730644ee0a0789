package org.lamina.xmla.discover;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lamina.mdx.CubeCalculations;
import org.lamina.mdx.result.AxisMember;
import org.lamina.model.cube.Measure;
import org.lamina.semantic.Members;
import org.lamina.semantic.UniqueNames;

/** The members of one hierarchy, stored and calculated, and the ways from one to another. */
final class MemberTree {
    private static final int CHILDREN = 1;
    private static final int SIBLINGS = 2;
    private static final int PARENT = 4;
    static final int SELF = 8;
    private static final int DESCENDANTS = 16;
    private static final int ANCESTORS = 32;

    private final HierarchyRow hierarchy;
    private final List<LevelRow> levels;
    private final Supplier<List<MemberRow.Defined>> defined = Suppliers.memoize(this::listDefined);

    MemberTree(HierarchyRow hierarchy) {
        this.hierarchy = hierarchy;
        levels = hierarchy.levels();
    }

    /** Stored measures, then calculated members. */
    Stream<MemberRow.Defined> defined() {
        return defined.get().stream();
    }

    /** In hierarchical order, and then the calculated ones. */
    Stream<MemberRow> at(LevelRow level) {
        Stream<MemberRow> stored = level.view().stream()
                .flatMap(view -> rows(Arrays.stream(members().at(view))));
        return Stream.concat(stored, defined().filter(member -> member.level().equals(level)));
    }

    Stream<MemberRow> all() {
        return Stream.concat(
                hierarchy.view().isEmpty()
                        ? Stream.of()
                        : rows(IntStream.range(0, members().size())),
                defined());
    }

    /** Those that the request names. */
    Stream<MemberRow> named() {
        String own = hierarchy.uniqueName();
        return hierarchy.cube().named().get().stream()
                .filter(member -> member.hierarchy().equals(own))
                .flatMap(member -> member.stored() == Members.NONE
                        ? defined()
                                .filter(each -> each.uniqueName().equals(member.uniqueName()))
                                .limit(1)
                        : Stream.of(row(member.stored())));
    }

    /** The members that the bits of a TREE_OP choose, from the top down. */
    Stream<MemberRow> relatives(MemberRow member, int operations) {
        int parent = parentOf(member);
        Stream<MemberRow> found = Stream.of();
        if ((operations & (ANCESTORS | PARENT)) != 0) {
            List<Integer> upwards = Stream.iterate(
                            parent, id -> id != Members.NONE, id -> members().parent(id))
                    .limit((operations & ANCESTORS) != 0 ? Long.MAX_VALUE : 1)
                    .toList();
            found = Lists.reverse(upwards).stream().map(this::row);
        }
        if ((operations & SIBLINGS) != 0) {
            found = Stream.concat(
                    found,
                    children(parent)
                            .filter(sibling ->
                                    sibling.equals(member) ? (operations & SELF) != 0 : sibling.isVisible()));
        } else if ((operations & SELF) != 0) {
            found = Stream.concat(found, Stream.of(member));
        }
        if (member instanceof MemberRow.Stored stored
                && (operations & (DESCENDANTS | CHILDREN)) != 0
                && stored.id() < members().size()) {
            found = Stream.concat(
                    found,
                    ((operations & DESCENDANTS) != 0 ? descendants(stored.id()) : children(stored.id()))
                            .filter(MemberRow::isVisible));
        }
        return found;
    }

    private Stream<MemberRow> children(int parent) {
        Stream<MemberRow> stored = hierarchy.view().isEmpty()
                ? Stream.of()
                : rows(Arrays.stream(members().children(parent)));
        return Stream.concat(stored, defined().filter(member -> parentOf(member) == parent));
    }

    private Stream<MemberRow> descendants(int top) {
        int end = members().end(top);
        return Stream.concat(
                rows(IntStream.range(top + 1, end)),
                defined().filter(member -> parentOf(member) >= top && parentOf(member) < end));
    }

    private int parentOf(MemberRow member) {
        return switch (member) {
            case MemberRow.Stored stored -> members().parent(stored.id());
            case MemberRow.Defined own ->
                own.formula().map(CubeCalculations.CalculatedMemberInfo::parent).orElse(Members.NONE);
        };
    }

    private List<MemberRow.Defined> listDefined() {
        List<MemberRow.Defined> rows = new ArrayList<>();
        if (hierarchy.view().isEmpty()) {
            for (Measure measure : hierarchy.cube().storedMeasures().toList()) {
                String uniqueName = hierarchy.uniqueName() + "." + UniqueNames.quote(measure.name());
                rows.add(new MemberRow.Defined(
                        levels.get(0),
                        rows.size(),
                        measure.name(),
                        uniqueName,
                        measure.presentation(),
                        Optional.empty()));
            }
        }
        for (CubeCalculations.CalculatedMemberInfo info :
                hierarchy.cube().calculations().get().members()) {
            if (info.hierarchy().equals(hierarchy.uniqueName())) {
                AxisMember member = info.member();
                int ordinal = rows.size()
                        + (hierarchy.view().isEmpty() ? 0 : members().size());
                rows.add(new MemberRow.Defined(
                        level(member.levelNumber()),
                        ordinal,
                        member.name(),
                        member.uniqueName(),
                        info.presentation(),
                        Optional.of(info)));
            }
        }
        return rows;
    }

    private Stream<MemberRow> rows(IntStream ids) {
        return ids.mapToObj(this::row);
    }

    private MemberRow row(int id) {
        Members members = members();
        return new MemberRow.Stored(level(members.level(id).depth()), members, id);
    }

    /** A role may hide the levels at the top, so a number is not an index. */
    private LevelRow level(int number) {
        return levels.get(Ints.constrainToRange(number - levels.get(0).number(), 0, levels.size() - 1));
    }

    private Members members() {
        return hierarchy.view().orElseThrow().members();
    }
}
