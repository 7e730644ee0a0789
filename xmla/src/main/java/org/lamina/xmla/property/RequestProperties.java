package org.lamina.xmla.property;

import com.google.common.primitives.Longs;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.semantic.Access;
import org.lamina.xmla.xml.Element;

/** The properties of one request. Clients send many of their own, so an unknown name is ignored. */
public final class RequestProperties {
    /** To ignore one of these would answer with rights or effects that the caller did not ask for. */
    private static final List<String> REFUSED = List.of("EffectiveUserName", "EffectiveRoles", "Role");

    private final Map<Property, String> given = new EnumMap<>(Property.class);

    /** @param call a Discover or Execute element */
    public RequestProperties(Element call) {
        for (Element element : call.childrenAt("Properties", "PropertyList")) {
            String value = element.text().strip();
            if (value.isEmpty()) {
                continue;
            }
            if (REFUSED.stream().anyMatch(element.name()::equalsIgnoreCase)) {
                throw new LaminaException(
                        ErrorCode.INVALID_REQUEST, "The property " + element.name() + " is not supported. Use Roles.");
            }
            Arrays.stream(Property.values())
                    .filter(property ->
                            property.isWritable() && property.xmlName().equalsIgnoreCase(element.name()))
                    .forEach(property -> given.put(property, property.check(value)));
        }
    }

    public String get(Property property) {
        return given.getOrDefault(property, property.defaultValue());
    }

    public Content content() {
        return switch (get(Property.CONTENT)) {
            case "None" -> Content.NONE;
            case "Schema" -> Content.SCHEMA;
            case "Data" -> Content.DATA;
            default -> Content.SCHEMA_DATA;
        };
    }

    public boolean isTabular() {
        return get(Property.FORMAT).equals("Tabular");
    }

    /** Empty when the request names no role. */
    public Optional<Access> access() {
        return Optional.ofNullable(given.get(Property.ROLES)).map(Access::of);
    }

    public Optional<Duration> timeout() {
        long seconds = Math.min(number(Property.TIMEOUT, 0), Integer.MAX_VALUE);
        return seconds == 0 ? Optional.empty() : Optional.of(Duration.ofSeconds(seconds));
    }

    /** Throws if the request is meant for another catalog. */
    public void checkCatalog(String served) {
        String named = get(Property.CATALOG);
        if (!named.isEmpty() && !named.equalsIgnoreCase(served)) {
            throw new LaminaException(
                    ErrorCode.INVALID_REQUEST, "There is no catalog " + named + ". This server has " + served + ".");
        }
    }

    public long firstCell() {
        return Math.max(0, number(Property.BEGIN_RANGE, -1));
    }

    public long lastCell() {
        long last = number(Property.END_RANGE, -1);
        return last < 0 ? Long.MAX_VALUE : last;
    }

    private long number(Property property, long least) {
        Long number = Longs.tryParse(get(property));
        if (number == null || number < least) {
            throw new LaminaException(
                    ErrorCode.INVALID_REQUEST,
                    "The property " + property.xmlName() + " must be a whole number from " + least + " up, not '"
                            + get(property) + "'.");
        }
        return number;
    }
}
