package org.lamina.loader.request;

/** Hears how far a piece of work has come, from any thread. */
@FunctionalInterface
public interface Progress {
    Progress NONE = (stage, rows, share) -> {};

    /** The parts of a load, in order. A merge only writes. */
    enum Stage {
        READING,
        WRITING
    }

    /** Gives the rows that the stage has handled so far, and its share that is done: 0 while that is unknown. */
    void report(Stage stage, long rows, double share);
}
