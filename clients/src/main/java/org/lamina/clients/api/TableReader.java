package org.lamina.clients.api;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a table a row at a time: its columns, its rows, and then perhaps the failure that cut it short. */
final class TableReader implements Closeable {
    private final JsonParser json;

    TableReader(JsonParser json) {
        this.json = json;
    }

    List<String> columns() throws IOException {
        expect(json.nextToken() == JsonToken.START_OBJECT && "columns".equals(json.nextFieldName()));
        expect(json.nextToken() == JsonToken.START_ARRAY);
        List<String> columns = new ArrayList<>();
        while (json.nextToken() == JsonToken.VALUE_STRING) {
            columns.add(json.getText());
        }
        expect("rows".equals(json.nextFieldName()) && json.nextToken() == JsonToken.START_ARRAY);
        return columns;
    }

    Optional<List<@Nullable Object>> next() throws IOException {
        if (json.nextToken() == JsonToken.END_ARRAY) {
            return Optional.empty();
        }
        List<@Nullable Object> row = new ArrayList<>();
        while (json.nextToken() != JsonToken.END_ARRAY) {
            row.add(value());
        }
        return Optional.of(row);
    }

    Optional<Problem> failure() throws IOException {
        if (json.nextToken() == JsonToken.END_OBJECT) {
            return Optional.empty();
        }
        expect(json.nextToken() == JsonToken.START_OBJECT && "code".equals(json.nextFieldName()));
        String code = json.nextTextValue();
        expect("message".equals(json.nextFieldName()));
        return Optional.of(new Problem(code, json.nextTextValue()));
    }

    @Override
    public void close() throws IOException {
        json.close();
    }

    private @Nullable Object value() throws IOException {
        return switch (json.currentToken()) {
            case VALUE_NULL -> null;
            case VALUE_TRUE, VALUE_FALSE -> json.getBooleanValue();
            case VALUE_STRING -> json.getText();
            case VALUE_NUMBER_INT ->
                json.getNumberType() == JsonParser.NumberType.BIG_INTEGER
                        ? json.getDecimalValue()
                        : (Object) json.getLongValue();
            default -> json.getDecimalValue();
        };
    }

    private void expect(boolean found) throws JsonParseException {
        if (!found) {
            throw new JsonParseException(json, "Not a table");
        }
    }
}
