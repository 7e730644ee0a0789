package org.lamina.server.output;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.lamina.clients.api.Rows;

/** A JSON array with an object for each row, one to a line. */
final class JsonObjects implements Rows {
    private final Writer out;
    private final JsonGenerator json;
    private List<String> keys = List.of();
    private String separator = "[\n";

    JsonObjects(Writer out) {
        this.out = out;
        try {
            json = new JsonFactory().setRootValueSeparator(null).createGenerator(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A repeated name gets a number, since a JSON reader would keep only one of its values. */
    @Override
    public void header(List<String> columns) {
        Set<String> distinct = new LinkedHashSet<>();
        for (String column : columns) {
            String key = column;
            for (int repeat = 2; !distinct.add(key); repeat++) {
                key = column + ":" + repeat;
            }
        }
        keys = List.copyOf(distinct);
    }

    @Override
    public void row(List<@Nullable Object> values) throws IOException {
        json.writeRaw(separator);
        separator = ",\n";
        json.writeStartObject();
        for (int i = 0; i < keys.size(); i++) {
            json.writeFieldName(keys.get(i));
            Cells.write(values.get(i), json);
        }
        json.writeEndObject();
    }

    @Override
    public void end() throws IOException {
        json.flush();
        out.write(separator.startsWith("[") ? "[]\n" : "\n]\n");
    }
}
