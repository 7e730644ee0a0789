package org.lamina.store.catalog;

import static java.util.Objects.requireNonNull;

import java.time.YearMonth;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/** A {@link FileEntry} as the catalog and a backup spell it. */
public record FileRow(
        String id,
        String table,
        int rows,
        long bytes,
        String role,
        @Nullable String month,
        @Nullable String segmentId,
        @Nullable String definition,
        long fingerprint,
        int columnId,
        int firstCode) {
    public static FileRow of(FileEntry file) {
        return switch (file.role()) {
            case FileEntry.Rows rows -> ofMonth(file, rows.merged() ? "merged" : "increment", rows.month());
            case FileEntry.Outline outline ->
                ofMonth(file, outline.counted() ? "archived" : "detached", Optional.of(outline.month()));
            case FileEntry.Held held -> ofMonth(file, "held", Optional.of(held.month()));
            case FileEntry.Summary(String segment, String definition, long fingerprint) ->
                new FileRow(
                        file.id(),
                        file.table(),
                        file.rows(),
                        file.bytes(),
                        "aggregate",
                        null,
                        segment,
                        definition,
                        fingerprint,
                        0,
                        0);
            case FileEntry.Codes(int column, int firstCode) ->
                new FileRow(
                        file.id(),
                        file.table(),
                        file.rows(),
                        file.bytes(),
                        "dictionary",
                        null,
                        null,
                        null,
                        0,
                        column,
                        firstCode);
        };
    }

    public FileEntry toEntry() {
        return new FileEntry(
                id,
                table,
                rows,
                bytes,
                switch (role) {
                    case "merged", "increment" ->
                        new FileEntry.Rows(Optional.ofNullable(month).map(YearMonth::parse), role.equals("merged"));
                    case "archived", "detached" ->
                        new FileEntry.Outline(YearMonth.parse(requireNonNull(month)), role.equals("archived"));
                    case "held" -> new FileEntry.Held(YearMonth.parse(requireNonNull(month)));
                    case "aggregate" ->
                        new FileEntry.Summary(requireNonNull(segmentId), requireNonNull(definition), fingerprint);
                    case "dictionary" -> new FileEntry.Codes(columnId, firstCode);
                    default ->
                        throw new LaminaException(
                                ErrorCode.STORE_TOO_NEW,
                                "File " + id + " has the role '" + role + "', which this Lamina does not know.");
                });
    }

    /** With other ids for itself and the segment that it summarises. */
    public FileRow renamed(UnaryOperator<String> newId) {
        return new FileRow(
                newId.apply(id),
                table,
                rows,
                bytes,
                role,
                month,
                segmentId == null ? null : newId.apply(segmentId),
                definition,
                fingerprint,
                columnId,
                firstCode);
    }

    private static FileRow ofMonth(FileEntry file, String role, Optional<YearMonth> month) {
        return new FileRow(
                file.id(),
                file.table(),
                file.rows(),
                file.bytes(),
                role,
                month.map(YearMonth::toString).orElse(null),
                null,
                null,
                0,
                0,
                0);
    }
}
