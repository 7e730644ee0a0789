package org.lamina.server.jdbc;

import org.lamina.sql.SqlService;
import org.lamina.store.Store;

/** Answers the JDBC driver's requests. */
@SuppressWarnings({"DoNotCallSuggester", "unused"})
public final class JdbcEndpoint implements AutoCloseable {
    public static final String CONTENT_TYPE = "application/x-google-protobuf";

    /** An HTTP status and a body of {@link #CONTENT_TYPE}. */
    @SuppressWarnings("ArrayRecordComponent") // handed straight to the transport
    public record Reply(int status, byte[] body) {}

    public JdbcEndpoint(Store store, SqlService sql) {}

    /** Answers the body of one POST. Blocks while the statement runs, and reports every failure in the reply. */
    public Reply handle(byte[] request) {
        throw new UnsupportedOperationException();
    }

    /** Runs small statements so that the first real one finds the code loaded and compiled. Ends early on close. */
    public void warmUp() {}

    @Override
    public void close() {}
}
