package org.lamina.server.api;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.exc.InvalidTypeIdException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import java.io.ByteArrayInputStream;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.lamina.clients.api.Json;
import org.lamina.clients.api.Operation;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/** Reads a request's JSON, and words its mistakes for the sender. */
final class JsonRequests {
    private JsonRequests() {}

    static <T> T read(InputStream body, Class<T> type) throws IOException {
        byte[] json = body.readAllBytes();
        try {
            return Json.read(new ByteArrayInputStream(json), type);
        } catch (JsonProcessingException e) {
            throw new LaminaException(ErrorCode.INVALID_REQUEST, explain(e), e);
        } catch (IllegalArgumentException | CharConversionException e) {
            throw new LaminaException(ErrorCode.INVALID_REQUEST, "The body must be one JSON object, in UTF-8.", e);
        }
    }

    private static String explain(JsonProcessingException mistake) {
        if (mistake.getCause() instanceof IllegalArgumentException refused) {
            return String.valueOf(refused.getMessage());
        }
        if (mistake instanceof UnrecognizedPropertyException unknown) {
            return "There is no field '" + unknown.getPropertyName() + "'. The fields are "
                    + unknown.getKnownPropertyIds().stream()
                            .map(String::valueOf)
                            .sorted()
                            .collect(Collectors.joining(", "))
                    + ".";
        }
        if (mistake instanceof InvalidTypeIdException) {
            return "The body must be a JSON object whose field 'operation' is one of "
                    + Arrays.stream(Operation.class
                                    .getAnnotation(JsonSubTypes.class)
                                    .value())
                            .map(JsonSubTypes.Type::name)
                            .collect(Collectors.joining(", "))
                    + ".";
        }
        if (mistake instanceof JsonMappingException mapping && !(mistake.getCause() instanceof JsonParseException)) {
            return mapping.getPath().isEmpty()
                    ? "The body must be one JSON object."
                    : "The value of '" + mapping.getPath().get(0).getFieldName() + "' is of the wrong type.";
        }
        JsonLocation place = mistake.getLocation();
        String where = place == null ? "" : " at line " + place.getLineNr() + ", column " + place.getColumnNr();
        return "The body is not valid JSON" + where + ": "
                + mistake.getOriginalMessage().replaceFirst(" \\((start marker|for \\w+ starting) at .*", "") + ".";
    }
}
