package org.lamina.server.flight;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.arrow.flight.Ticket;

/**
 * What a ticket says: all that is needed to compute a result, so that a ticket which is never used costs nothing.
 *
 * @param id by which the result can be cancelled
 * @param command one of Flight SQL's, as the client sent it
 */
record Order(String id, Caller caller, ByteString command) {
    static Order of(Ticket ticket) {
        try {
            CodedInputStream in = CodedInputStream.newInstance(ticket.getBytes());
            return new Order(in.readString(), Caller.of(in.readString(), in.readBool()), in.readBytes());
        } catch (IOException e) {
            throw Statuses.invalid("This ticket is not one that GetFlightInfo gave.");
        }
    }

    Ticket ticket() {
        ByteString.Output bytes = ByteString.newOutput();
        CodedOutputStream out = CodedOutputStream.newInstance(bytes);
        try {
            out.writeStringNoTag(id);
            out.writeStringNoTag(caller.role().orElse(""));
            out.writeBoolNoTag(caller.aggregates());
            out.writeBytesNoTag(command);
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Ticket(bytes.toByteString().toByteArray());
    }
}
