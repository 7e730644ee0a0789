package org.lamina.loader.source;

import java.util.List;
import java.util.function.Consumer;
import org.lamina.model.table.Column;

/** Takes the rows of one source. */
public interface RowSink {
    /** The columns that each row has to give: the table's, or only its key when deleting. */
    List<Column> columns();

    /** Runs the work on the calling thread. */
    void write(Consumer<RowWriter> work);

    /** Runs the work once on every core, each with its own writer. */
    void writeInParallel(Consumer<RowWriter> work);

    /** Reports how much more of the source has been read, as a share of the whole. */
    void advance(double share);
}
