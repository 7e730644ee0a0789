package org.lamina.loader.request;

import java.util.List;
import org.lamina.loader.source.RowSource;

/** Rows for one table. */
public record Load(String table, List<RowSource> sources, LoadMode mode, Identity identity) {
    public Load {
        sources = List.copyOf(sources);
    }
}
