package org.lamina.server.output;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lamina.clients.api.Problem;
import org.lamina.clients.api.Rows;

/** A table as the HTTP API sends it: the columns' names, then an array for each row. */
public final class JsonTable implements Rows {
    private final JsonGenerator json;

    public JsonTable(JsonGenerator json) {
        this.json = json;
    }

    @Override
    public void header(List<String> columns) throws IOException {
        json.writeStartObject();
        json.writeFieldName("columns");
        json.writeArray(columns.toArray(String[]::new), 0, columns.size());
        json.writeArrayFieldStart("rows");
    }

    @Override
    public void row(List<@Nullable Object> values) throws IOException {
        json.writeStartArray();
        for (Object value : values) {
            Cells.write(value, json);
        }
        json.writeEndArray();
    }

    /** Ends the rows with a failure, and leaves out the last brace. */
    public void breakOff(Problem problem) throws IOException {
        json.writeEndArray();
        json.writeObjectField("error", problem);
        json.flush();
    }

    @Override
    public void end() throws IOException {
        json.writeEndArray();
        json.writeEndObject();
        json.close();
    }
}
