package org.lamina.benchmarks.soak;

import java.util.List;

/** Merges and cleans up in turn, which changes no answer. */
final class Upkeep implements Duty {
    private static final List<Step> ROUND = List.of(Step.merge("sale"), Step.merge("refund"), Step.cleanUp());

    private int position;

    @Override
    public Step current() {
        return ROUND.get(position);
    }

    @Override
    public void done() {
        position = (position + 1) % ROUND.size();
    }
}
