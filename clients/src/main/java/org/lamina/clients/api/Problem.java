package org.lamina.clients.api;

/**
 * Why something failed.
 *
 * @param code the kind of failure, such as {@code LOCKED} or {@code BAD_INPUT}
 */
public record Problem(String code, String message) {
    /** A bug in Lamina. */
    public static final String INTERNAL = "INTERNAL";

    /** The server did not answer, or stopped answering. */
    public static final String UNREACHABLE = "UNREACHABLE";
}
