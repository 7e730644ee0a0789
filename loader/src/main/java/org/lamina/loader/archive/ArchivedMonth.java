package org.lamina.loader.archive;

import com.google.common.base.Splitter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.YearMonth;
import java.util.List;
import java.util.Locale;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/**
 * The record of a month whose facts have left the store.
 *
 * @param rows how many left
 * @param seal identifies the content of its file. It is empty for a dropped month, as is the path.
 */
public record ArchivedMonth(YearMonth month, State state, long rows, long bytes, String seal, String path) {
    public enum State {
        /** It still counts in totals. */
        ARCHIVED,
        DETACHED,
        DROPPED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public boolean hasFile() {
        return state != State.DROPPED;
    }

    /** Whether its file is not where it went, or has another length. */
    public boolean isMissing() {
        return hasFile() && Path.of(path).toFile().length() != bytes;
    }

    public String describeMissing(String table) {
        return table + " " + month + ": cannot find " + (Files.exists(Path.of(path)) ? "the whole of " : "")
                + "its archive " + path + ", which its facts need to come back.";
    }

    public ArchivedMonth detached() {
        return new ArchivedMonth(month, State.DETACHED, rows, bytes, seal, path);
    }

    /** A refusal of something that needs the month to be here. */
    public LaminaException refuse(String table, String consequence) {
        return new LaminaException(
                ErrorCode.INVALID_REQUEST,
                month + " of table " + table + " is " + state + ", so " + consequence + ". "
                        + (hasFile()
                                ? "Bring it back first: lamina unarchive " + table + " --month " + month
                                : "Deploy a retention that keeps it first."));
    }

    static ArchivedMonth parse(String month, String note) {
        List<String> fields = Splitter.on(' ').limit(5).splitToList(note);
        return new ArchivedMonth(
                YearMonth.parse(month),
                State.valueOf(fields.get(0).toUpperCase(Locale.ROOT)),
                Long.parseLong(fields.get(1)),
                Long.parseLong(fields.get(2)),
                fields.get(3),
                fields.get(4));
    }

    String note() {
        return state + " " + rows + " " + bytes + " " + seal + " " + path;
    }
}
