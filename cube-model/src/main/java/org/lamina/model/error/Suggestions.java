package org.lamina.model.error;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the valid name that a user most likely meant. */
public final class Suggestions {
    private static final int COMPARED_LENGTH = 100;

    private Suggestions() {}

    public static Optional<String> nearest(String typed, Collection<String> valid) {
        String wanted = comparable(typed);
        return valid.stream().min(Comparator.comparingInt(name -> distance(wanted, comparable(name))));
    }

    /** A sentence to append to a message, starting with a space; empty when there is no valid name. */
    public static String didYouMean(String typed, Collection<String> valid) {
        return nearest(typed, valid)
                .map(name -> " Did you mean '" + name + "'?")
                .orElse("");
    }

    private static String comparable(String name) {
        return name.substring(0, Math.min(name.length(), COMPARED_LENGTH)).toLowerCase(Locale.ROOT);
    }

    private static int distance(String from, String to) {
        int[] edits = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 1; i <= from.length(); i++) {
            int diagonal = edits[0];
            edits[0] = i;
            for (int j = 1; j <= to.length(); j++) {
                int replaced = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                diagonal = edits[j];
                edits[j] = Math.min(replaced, Math.min(edits[j], edits[j - 1]) + 1);
            }
        }
        return edits[to.length()];
    }
}
