package org.lamina.loader.request;

import java.util.List;

/**
 * What a load or an unload staged.
 *
 * @param written rows that are new, or that differ from the stored ones that they replace
 * @param removed stored rows that were deleted or replaced
 * @param unchanged rows read that were stored already, or that the load gave twice
 * @param repeats the names of the sources that were not read, because they had been loaded before; or the batch
 *     that had been unloaded before
 * @param remarks what became of the rows for months that have left the store
 */
public record LoadResult(
        long read, long written, long removed, long unchanged, List<String> repeats, List<String> remarks) {
    public LoadResult {
        repeats = List.copyOf(repeats);
        remarks = List.copyOf(remarks);
    }

    public LoadResult(long read, long written, long removed, long unchanged, List<String> repeats) {
        this(read, written, removed, unchanged, repeats, List.of());
    }
}
