package org.lamina.xmla.execute;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.TreeMap;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.xmla.xml.Element;

/** The values that an Execute gives to a statement's parameters. */
public final class Parameters {
    private Parameters() {}

    /** A value is text unless its {@code xsi:type} says otherwise. */
    public static Map<String, Object> of(Element call) {
        Map<String, Object> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (Element parameter : call.childrenAt("Parameters")) {
            String name = parameter
                    .child("Name")
                    .map(Element::text)
                    .orElse("")
                    .strip()
                    .replaceFirst("^@", "");
            Element value = parameter
                    .child("Value")
                    .filter(element -> !name.isEmpty()
                            && !element.attribute("nil").orElse("false").matches("true|1"))
                    .orElseThrow(() -> invalid("Each Parameter needs a Name, and a Value that is not nil."));
            if (values.put(name, typed(name, value)) != null) {
                throw invalid("The parameter " + name + " is given twice.");
            }
        }
        return values;
    }

    private static Object typed(String name, Element value) {
        String type = value.attribute("type").orElse("string").replaceFirst(".*:", "");
        String text = value.text().strip();
        try {
            return switch (type) {
                case "string" -> value.text();
                case "byte",
                        "short",
                        "int",
                        "long",
                        "integer",
                        "unsignedByte",
                        "unsignedShort",
                        "unsignedInt",
                        "unsignedLong" -> Long.valueOf(text);
                case "decimal" -> new BigDecimal(checked(text, "[-+]?\\d{0,38}(\\.\\d{0,38})?"));
                case "float", "double" -> Double.valueOf(text.replace("INF", "Infinity"));
                case "boolean" -> checked(text, "true|1|false|0").matches("true|1");
                case "date" -> LocalDate.parse(text);
                case "dateTime" -> LocalDateTime.parse(text);
                default ->
                    throw invalid("The parameter " + name + " has the type " + type + ", which is not supported.");
            };
        } catch (IllegalArgumentException | DateTimeParseException e) {
            String zone = type.startsWith("date") ? " without a time zone" : "";
            throw invalid("The parameter " + name + " must be an xsd:" + type + zone + ", not '" + text + "'.");
        }
    }

    private static String checked(String text, String pattern) {
        if (!text.matches(pattern)) {
            throw new IllegalArgumentException(text);
        }
        return text;
    }

    private static LaminaException invalid(String message) {
        return new LaminaException(ErrorCode.INVALID_REQUEST, message);
    }
}
