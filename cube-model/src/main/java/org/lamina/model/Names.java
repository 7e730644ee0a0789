package org.lamina.model;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** How names are matched: in any letter case, with the exact spelling preferred. */
public final class Names {
    private Names() {}

    /** Equal for names that differ only in letter case. */
    public static String fold(String name) {
        return name.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
    }

    public static <T> Optional<T> find(Collection<T> candidates, Function<? super T, String> nameOf, String name) {
        T similar = null;
        for (T candidate : candidates) {
            String candidateName = nameOf.apply(candidate);
            if (candidateName.equals(name)) {
                return Optional.of(candidate);
            }
            if (similar == null && candidateName.equalsIgnoreCase(name)) {
                similar = candidate;
            }
        }
        return Optional.ofNullable(similar);
    }
}
