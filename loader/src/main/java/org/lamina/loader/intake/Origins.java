package org.lamina.loader.intake;

import java.util.BitSet;
import java.util.List;
import org.lamina.loader.rows.Rows;
import org.lamina.loader.source.RowSource;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/** Where the rows of a load came from. A row's origin is one long, which grows with its source and its place there. */
public final class Origins {
    private static final int POSITION_BITS = 42;
    private static final long POSITION_MASK = (1L << POSITION_BITS) - 1;
    private static final int MOST_SOURCES = 1 << (Long.SIZE - 2 - POSITION_BITS);

    private final List<RowSource> sources;

    Origins(List<RowSource> sources) {
        if (sources.size() > MOST_SOURCES) {
            throw new LaminaException(ErrorCode.LIMIT_EXCEEDED, "One load takes at most " + MOST_SOURCES + " files.");
        }
        this.sources = sources;
    }

    static long pack(int source, long position, boolean deleted) {
        return ((long) source << POSITION_BITS | (position & POSITION_MASK)) << 1 | (deleted ? 1 : 0);
    }

    public static long of(Rows rows, int row) {
        return rows.get(rows.width() - 1, row);
    }

    /** Whether the row stands for deleting its key. */
    public static boolean isDeleted(long origin) {
        return (origin & 1) != 0;
    }

    public static BitSet deletedRows(Rows rows) {
        long[] origins = rows.readAll(rows.width() - 1);
        BitSet deleted = new BitSet(0);
        for (int row = 0; row < origins.length; row++) {
            if (isDeleted(origins[row])) {
                deleted.set(row);
            }
        }
        return deleted;
    }

    public static int source(long origin) {
        return (int) (origin >>> (POSITION_BITS + 1));
    }

    public static long position(long origin) {
        return origin >>> 1 & POSITION_MASK;
    }

    public String locate(long origin) {
        return sources.get(source(origin)).locate(position(origin));
    }

    /** The failure of a load because of one row. */
    public LaminaException refuse(long origin, String why) {
        return new LaminaException(ErrorCode.BAD_INPUT, locate(origin) + ": " + why + ".");
    }
}
