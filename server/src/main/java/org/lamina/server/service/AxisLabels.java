package org.lamina.server.service;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.lamina.clients.api.Query;
import org.lamina.mdx.result.Axis;
import org.lamina.mdx.result.AxisMember;

/** What a table calls the hierarchies and members of one axis. */
final class AxisLabels {
    private final Axis axis;
    private final boolean uniqueNames;
    /** The hierarchies in which a caption alone would leave people guessing, such as the Q1 of two years. */
    private final BitSet withAncestors = new BitSet();

    AxisLabels(Axis axis, Query query) {
        this.axis = axis;
        this.uniqueNames = query.uniqueNames();
        for (int hierarchy = 0;
                query.formatted() && hierarchy < axis.hierarchies().size();
                hierarchy++) {
            withAncestors.set(hierarchy, sharesCaptions(hierarchy));
        }
    }

    int size() {
        return axis.size();
    }

    List<String> hierarchies() {
        return axis.hierarchies().stream()
                .map(name -> uniqueNames
                        ? name
                        : name.substring(1, name.length() - 1)
                                .replace("].[", ".")
                                .replace("]]", "]"))
                .toList();
    }

    List<String> members(int position) {
        List<String> labels = new ArrayList<>();
        for (int hierarchy = 0; hierarchy < axis.hierarchies().size(); hierarchy++) {
            AxisMember member = axis.member(position, hierarchy);
            labels.add(
                    uniqueNames ? member.uniqueName() : withAncestors.get(hierarchy) ? path(member) : member.caption());
        }
        return labels;
    }

    private boolean sharesCaptions(int hierarchy) {
        Map<String, AxisMember> byCaption = new HashMap<>();
        return IntStream.range(0, axis.size())
                .mapToObj(position -> axis.member(position, hierarchy))
                .anyMatch(member -> !byCaption
                        .computeIfAbsent(member.caption(), caption -> member)
                        .equals(member));
    }

    private static String path(AxisMember member) {
        Deque<String> captions = new ArrayDeque<>(List.of(member.caption()));
        for (AxisMember above = member.parent(); above != null && !above.isAll(); above = above.parent()) {
            captions.addFirst(above.caption());
        }
        return String.join(" > ", captions);
    }
}
