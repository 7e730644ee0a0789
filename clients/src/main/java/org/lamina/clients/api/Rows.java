package org.lamina.clients.api;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes a table as it is produced: the header, each row, then the end. A value is null, a {@link String}, a {@link
 * Boolean}, a {@link Long} or a {@link BigDecimal}.
 */
public interface Rows {
    void header(List<String> columns) throws IOException;

    void row(List<@Nullable Object> values) throws IOException;

    /** Not called if the table's producer fails. */
    void end() throws IOException;
}
