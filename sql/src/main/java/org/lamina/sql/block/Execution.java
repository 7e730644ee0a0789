package org.lamina.sql.block;

import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.lamina.semantic.Catalog;
import org.lamina.sql.function.Session;

/** One run of a statement, as far as building its blocks needs to know it. */
public interface Execution {
    /** What the caller may see. */
    Catalog catalog();

    /** The value of a {@code ?}. */
    @Nullable
    Object parameter(int index);

    /** The statement's start, in the model's time zone. */
    LocalDateTime now();

    Session session();

    /** A number that no source has yet. */
    int newId();

    /** The means to fold joins, unless this run is to do without. */
    Optional<Stars> stars();

    /** Computes a subquery's rows now. */
    List<@Nullable Object[]> rows(Block block);

    /** As {@link #rows}, and counts their memory for the rest of the run. */
    List<@Nullable Object[]> keptRows(Block block);

    /** Counts the memory of a row for the rest of the run. */
    void keep(@Nullable Object[] row);
}
