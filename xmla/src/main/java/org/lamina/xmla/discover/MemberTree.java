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
import org.lamina.mdx.syntax.MdxText;
import org.lamina.mdx.syntax.Node;
import org.lamina.mdx.syntax.Position;
import org.lamina.mdx.syntax.Segment;
import org.lamina.model.cube.Measure;
import org.lamina.model.error.LaminaException;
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

    /** Those of the unique names that belong to members of this hierarchy. */
    Stream<MemberRow> named(List<String> uniqueNames) {
        String prefix = hierarchy.uniqueName() + ".";
        return uniqueNames.stream()
                .map(String::strip)
                .filter(name -> name.regionMatches(true, 0, prefix, 0, prefix.length()))
                .flatMap(name -> storedNamed(name.substring(prefix.length()))
                        .or(() -> defined()
                                .filter(member -> member.uniqueName().equalsIgnoreCase(name))
                                .findFirst())
                        .stream());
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
        if (member instanceof MemberRow.Stored stored) {
            return members().parent(stored.id());
        }
        return named(Stream.ofNullable(member.parentUniqueName()).toList())
                .filter(MemberRow.Stored.class::isInstance)
                .map(MemberRow::ordinal)
                .findFirst()
                .orElse(Members.NONE);
    }

    /** @param path what follows the hierarchy in a unique name: names or keys from the top, or a level and a key */
    private Optional<MemberRow> storedNamed(String path) {
        List<Segment> segments = hierarchy.view().isEmpty() ? List.of() : segments(path);
        List<Members.Step> steps = segments.stream()
                .map(segment -> new Members.Step(segment.name(), segment.isKey()))
                .toList();
        int member = steps.isEmpty() ? Members.NONE : members().find(Members.NONE, steps);
        if (member == Members.NONE && segments.size() == 2) {
            member = ofLevel(segments.get(0), segments.get(1));
        }
        return member == Members.NONE ? Optional.empty() : Optional.of(row(member));
    }

    private int ofLevel(Segment level, Segment member) {
        return levels.stream()
                .filter(each -> level.names(each.name()))
                .flatMap(each -> each.view().stream())
                .map(view -> member.isKey()
                        ? members().keyed(view, member.parts())
                        : members().named(view, member.name()))
                .findFirst()
                .orElse(Members.NONE);
    }

    /** None if the text is not a name, and so names no member. */
    private List<Segment> segments(String path) {
        try {
            return MdxText.expression("[]." + path, Position.START) instanceof Node.Path name
                    ? name.segments().subList(1, name.segments().size())
                    : List.of();
        } catch (LaminaException notAName) {
            return List.of();
        }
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
