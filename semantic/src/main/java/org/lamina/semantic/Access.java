package org.lamina.semantic;

import java.util.Optional;

/** What a caller may see: everything, or what one role of the model is granted. */
public record Access(Optional<String> role) {
    public static final Access ALL = new Access(Optional.empty());

    public static Access of(String role) {
        return new Access(Optional.of(role));
    }
}
