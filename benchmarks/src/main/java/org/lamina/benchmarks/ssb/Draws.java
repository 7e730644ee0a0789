package org.lamina.benchmarks.ssb;

import java.util.List;
import java.util.SplittableRandom;

/** Uniform random choices. */
final class Draws {
    private Draws() {}

    /** A generator for one numbered piece of the data, so that pieces can be made alone and in any order. */
    static SplittableRandom stream(long seed, SsbTable table, long piece) {
        long ofTable = new SplittableRandom(seed).nextLong() + table.name().hashCode();
        return new SplittableRandom(new SplittableRandom(ofTable).nextLong() + piece).split();
    }

    /** Both ends are included. */
    static int between(SplittableRandom random, int low, int high) {
        return random.nextInt(low, high + 1);
    }

    static <T> T oneOf(SplittableRandom random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
