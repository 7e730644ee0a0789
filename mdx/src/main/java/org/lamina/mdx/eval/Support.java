package org.lamina.mdx.eval;

import com.google.common.collect.ImmutableSet;
import java.util.Set;

/** A part of the cube: everywhere, or where at least one of some probes of stored measures finds facts. */
public record Support(boolean isEverywhere, Set<Probe> probes) {
    public static final Support EVERYWHERE = new Support(true, Set.of());
    public static final Support NOWHERE = new Support(false, Set.of());

    public Support or(Support other) {
        if (isEverywhere || other.isEverywhere) {
            return EVERYWHERE;
        }
        return new Support(
                false,
                ImmutableSet.<Probe>builder()
                        .addAll(probes)
                        .addAll(other.probes)
                        .build());
    }

    /** Either holds all that both do, so this is the one that looks smaller. */
    public Support and(Support other) {
        return other.breadth() < breadth() ? other : this;
    }

    private double breadth() {
        return isEverywhere
                ? Double.POSITIVE_INFINITY
                : probes.stream().mapToDouble(Probe::breadth).sum();
    }
}
