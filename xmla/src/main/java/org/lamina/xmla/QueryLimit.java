package org.lamina.xmla;

import org.lamina.engine.query.Cancellation;

/** The server's limit on the time of a query. Processing commands are not under it. */
@FunctionalInterface
public interface QueryLimit {
    QueryLimit NONE = (cancellation, query) -> query.run();

    /** Runs the query, and cancels it if it takes too long. */
    void enforce(Cancellation cancellation, Runnable query);
}
