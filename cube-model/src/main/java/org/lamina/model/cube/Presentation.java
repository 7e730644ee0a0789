package org.lamina.model.cube;

import java.util.Optional;

/**
 * How client tools show a part of a cube.
 *
 * @param visible whether tools list it; a query can name it either way
 */
public record Presentation(
        Optional<String> caption, Optional<String> description, Optional<String> folder, boolean visible) {
    public static final Presentation PLAIN =
            new Presentation(Optional.empty(), Optional.empty(), Optional.empty(), true);

    public String captionOr(String name) {
        return caption.orElse(name);
    }
}
