package org.lamina.store.catalog;

import java.time.YearMonth;
import java.util.Optional;

/** What the catalog knows of one file. */
public record FileEntry(String id, String table, int rows, long bytes, Role role) {
    /** What a file is for. */
    public sealed interface Role {}

    /**
     * Rows of the table.
     *
     * @param month empty in a table with no partition, and for rows whose partition value is NULL
     * @param merged false for an increment
     */
    public record Rows(Optional<YearMonth> month, boolean merged) implements Role {}

    /**
     * What stays of a segment whose rows are in an archive: the range of each column. Its aggregates refer to it.
     *
     * @param counted false if the month has been taken out of the cube
     */
    public record Outline(YearMonth month, boolean counted) implements Role {}

    /** Rows that wait for an archived month to return. No query sees them. */
    public record Held(YearMonth month) implements Role {}

    /**
     * An aggregate of exactly one segment of rows.
     *
     * @param definition identifies its keys and measures
     * @param fingerprint identifies the values of other tables that it was computed from
     */
    public record Summary(String segmentId, String definition, long fingerprint) implements Role {}

    /** A run of a column's dictionary. */
    public record Codes(int columnId, int firstCode) implements Role {}
}
