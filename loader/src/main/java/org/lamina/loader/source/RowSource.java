package org.lamina.loader.source;

import java.util.Optional;

/** Rows to be loaded: a file, or a window of a database table. */
public interface RowSource {
    /** Names the source in messages. In a load by path it is also the path, so it has to stay the same between runs. */
    String name();

    /** Writes every row once, in any order. */
    void read(RowSink sink);

    /** Names the place of a row in a message, from the position that was given to {@link RowWriter#beginRow}. */
    default String locate(long position) {
        return name() + ", row " + position;
    }

    /** Equal for equal content. A source without one is never taken for a repeat. */
    default Optional<String> fingerprint() {
        return Optional.empty();
    }

    /** Far cheaper than the fingerprint, and sure to change when the content does. */
    default Optional<String> stamp() {
        return Optional.empty();
    }

    /** What stays the same when a file is renamed, and differs when its bytes are sent again. It has no spaces. */
    default Optional<String> birthmark() {
        return Optional.empty();
    }
}
