package org.lamina.clients.jdbc.wire;

import com.google.protobuf.CodedInputStream;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A message from the driver. It carries all that the server needs, which therefore keeps nothing for a connection. */
public final class Request {
    public enum Action {
        /** Checks the role, and gives the model's schema as the one value of one row, if a model is deployed. */
        CONNECT,
        /** Gives a statement's columns and parameters. */
        DESCRIBE,
        /** Gives a statement's columns and its first rows. */
        EXECUTE,
        /** Gives a cursor's next rows. */
        FETCH,
        /** Stops a cursor and frees it. */
        CLOSE
    }

    public final Action action;

    /** The statement, or the cursor's id. */
    public final String subject;

    /** Empty for no role. */
    public String role = "";

    public boolean aggregates = true;
    public List<@Nullable Object> parameters = List.of();

    /** The most rows in the whole result, or 0 for all. */
    public long maxRows;

    /** The most rows in the reply, or 0 to leave that to the server. */
    public int fetchSize;

    /** How long the reply may take, or 0 for no limit. */
    public int timeoutSeconds;

    /** How many of the cursor's rows the driver has, so that a lost reply cannot go unnoticed. */
    public long position;

    public Request(Action action, String subject) {
        this.action = action;
        this.subject = subject;
    }

    @SuppressWarnings("EnumOrdinal") // the version covers the order
    public byte[] encode() {
        return Wire.encode(out -> {
            out.writeUInt32NoTag(action.ordinal());
            out.writeStringNoTag(subject);
            out.writeStringNoTag(role);
            out.writeBoolNoTag(aggregates);
            Wire.writeValues(parameters, out);
            out.writeUInt64NoTag(maxRows);
            out.writeUInt32NoTag(fetchSize);
            out.writeUInt32NoTag(timeoutSeconds);
            out.writeUInt64NoTag(position);
        });
    }

    public static Request decode(byte[] message) throws IOException {
        CodedInputStream in = Wire.open(message);
        Request request = new Request(Wire.readChoice(Action.values(), in), in.readString());
        request.role = in.readString();
        request.aggregates = in.readBool();
        request.parameters = Wire.readValues(in);
        request.maxRows = in.readUInt64();
        request.fetchSize = in.readUInt32();
        request.timeoutSeconds = in.readUInt32();
        request.position = in.readUInt64();
        return request;
    }
}
