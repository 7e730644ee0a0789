package org.lamina.model.cube;

import java.util.List;
import java.util.Optional;

/** What a cube defines for MDX beside its measures. */
public record Calculations(
        Optional<String> defaultMeasure, List<CalculatedMember> members, List<NamedSet> sets, List<Kpi> kpis) {
    public Calculations {
        members = List.copyOf(members);
        sets = List.copyOf(sets);
        kpis = List.copyOf(kpis);
    }
}
