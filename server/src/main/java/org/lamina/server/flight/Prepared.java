package org.lamina.server.flight;

import com.google.protobuf.ByteString;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lamina.clients.jdbc.wire.Request;

/** A prepared statement. Its handle holds all of it, so the server has nothing to keep, close or expire. */
record Prepared(String sql, List<@Nullable Object> parameters, Caller caller) {
    static Prepared of(ByteString handle) {
        try {
            Request request = Request.decode(handle.toByteArray());
            return new Prepared(request.subject, request.parameters, Caller.of(request.role, request.aggregates));
        } catch (IOException e) {
            throw Statuses.invalid("This is not the handle of a prepared statement.");
        }
    }

    ByteString handle() {
        Request request = new Request(Request.Action.EXECUTE, sql);
        request.parameters = parameters;
        request.role = caller.role().orElse("");
        request.aggregates = caller.aggregates();
        return ByteString.copyFrom(request.encode());
    }
}
