package org.lamina.mdx;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.lamina.mdx.syntax.Definition;
import org.lamina.mdx.syntax.Segment;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/** The members and sets that one connection has created, and the cube that it used last. Several threads may use it. */
public final class MdxSession {
    private static final int MAX_DEFINITIONS = 10_000;

    /** By cube, and then by a name that is the same however a definition's was spelled. */
    private final Map<String, Map<String, Definition>> definitions = new HashMap<>();

    private @Nullable Segment lastCube;

    synchronized List<Definition> definitions(String cube) {
        return List.copyOf(definitions.getOrDefault(cube, Map.of()).values());
    }

    /** Hands a cube's definitions to a change, and keeps the result unless that fails. */
    synchronized void change(String cube, Consumer<Map<String, Definition>> change) {
        Map<String, Definition> changed = new LinkedHashMap<>(definitions.getOrDefault(cube, Map.of()));
        change.accept(changed);
        if (changed.size() > MAX_DEFINITIONS) {
            throw new LaminaException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "A session can hold at most " + MAX_DEFINITIONS + " members and sets for a cube.");
        }
        definitions.put(cube, changed);
    }

    /** Excel leaves the cube out of some queries, and means the one before. */
    synchronized Optional<Segment> cube(Optional<Segment> named) {
        lastCube = named.orElse(lastCube);
        return Optional.ofNullable(lastCube);
    }
}
