package org.lamina.benchmarks.random;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Random choices that follow from a seed. */
final class Dice {
    private final SplittableRandom random;

    Dice(long seed) {
        random = new SplittableRandom(seed);
    }

    int between(int least, int most) {
        return random.nextInt(least, most + 1);
    }

    long within(long bound) {
        return random.nextLong(-bound, bound + 1);
    }

    boolean oneIn(int chances) {
        return random.nextInt(chances) == 0;
    }

    <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    String oneOf(String... choices) {
        return oneOf(List.of(choices));
    }

    /** Different choices in random order, as many as there are if that is fewer than asked for. */
    <T> List<T> some(int least, int most, List<T> choices) {
        List<T> shuffled = new ArrayList<>(choices);
        Collections.shuffle(shuffled, new Random(random.nextLong()));
        return List.copyOf(shuffled.subList(0, Math.min(between(least, most), choices.size())));
    }

    <T> List<T> times(int least, int most, Supplier<T> draw) {
        return Stream.generate(draw).limit(between(least, most)).toList();
    }
}
