package org.lamina.clients.api;

/** The bodies of the API's small replies. */
public final class Replies {
    private Replies() {}

    /** What a load calls an uploaded file. */
    public record Uploaded(String file) {}

    /** Whether the run was still running when it was cancelled. */
    public record Cancelled(boolean cancelled) {}
}
