package org.lamina.clients.jdbc.wire;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A message from the server. What does not apply is empty. */
public final class Reply {
    /** The SQLSTATE of a failure. */
    public String state = "";

    public String message = "";
    public List<Field> columns = List.of();
    public List<Field> parameters = List.of();
    public List<List<@Nullable Object>> rows = List.of();

    /** Where more rows wait. */
    public String cursor = "";

    public static Reply failure(String state, String message) {
        Reply reply = new Reply();
        reply.state = state;
        reply.message = message;
        return reply;
    }

    public byte[] encode() {
        return Wire.encode(out -> {
            out.writeStringNoTag(state);
            out.writeStringNoTag(message);
            out.writeStringNoTag(cursor);
            writeFields(columns, out);
            writeFields(parameters, out);
            out.writeUInt32NoTag(rows.size());
            for (List<@Nullable Object> row : rows) {
                Wire.writeValues(row, out);
            }
        });
    }

    public static Reply decode(byte[] message) throws IOException {
        CodedInputStream in = Wire.open(message);
        Reply reply = new Reply();
        reply.state = in.readString();
        reply.message = in.readString();
        reply.cursor = in.readString();
        reply.columns = readFields(in);
        reply.parameters = readFields(in);
        reply.rows = new ArrayList<>();
        for (int left = in.readUInt32(); left > 0; left--) {
            reply.rows.add(Wire.readValues(in));
        }
        return reply;
    }

    @SuppressWarnings("EnumOrdinal") // the version covers the order
    private static void writeFields(List<Field> fields, CodedOutputStream out) throws IOException {
        out.writeUInt32NoTag(fields.size());
        for (Field field : fields) {
            out.writeStringNoTag(field.name);
            out.writeUInt32NoTag(field.type.ordinal());
            out.writeUInt32NoTag(field.precision);
            out.writeUInt32NoTag(field.scale);
        }
    }

    private static List<Field> readFields(CodedInputStream in) throws IOException {
        List<Field> fields = new ArrayList<>();
        for (int left = in.readUInt32(); left > 0; left--) {
            fields.add(new Field(
                    in.readString(), Wire.readChoice(FieldType.values(), in), in.readUInt32(), in.readUInt32()));
        }
        return fields;
    }
}
