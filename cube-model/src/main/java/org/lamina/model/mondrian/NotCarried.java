package org.lamina.model.mondrian;

/** Says why a part of a schema has to be left out. */
final class NotCarried extends RuntimeException {
    private static final long serialVersionUID = 1L;

    NotCarried(String reason) {
        super(reason);
    }

    NotCarried(String reason, Throwable cause) {
        super(reason, cause);
    }
}
