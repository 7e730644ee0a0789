package org.lamina.xmla.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Values;

/** The XML Schema types of the values in a reply. */
public enum XsdType {
    STRING("xsd:string"),
    BOOLEAN("xsd:boolean"),
    SHORT("xsd:short"),
    UNSIGNED_SHORT("xsd:unsignedShort"),
    INT("xsd:int"),
    UNSIGNED_INT("xsd:unsignedInt"),
    LONG("xsd:long"),
    UNSIGNED_LONG("xsd:unsignedLong"),
    FLOAT("xsd:float"),
    DOUBLE("xsd:double"),
    DECIMAL("xsd:decimal"),
    DATE_TIME("xsd:dateTime"),
    UUID("uuid"),
    /** The value is an {@link Element}. */
    DOCUMENT("xmlDocument"),
    /** The schema gives no type, and each value names its own. */
    VARIANT("");

    /** Excel crashes on an xsd:decimal with more. */
    private static final int MOST_DECIMAL_PLACES = 4;

    private static final double LARGEST_WHOLE_DOUBLE = 1e15;

    private final String qualifiedName;

    @SuppressWarnings("ImmutableEnumChecker") // never changed
    private final byte[] asAttribute;

    XsdType(String qualifiedName) {
        this.qualifiedName = qualifiedName;
        asAttribute = (" xsi:type=\"" + qualifiedName + "\"").getBytes(UTF_8);
    }

    public static XsdType of(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> BOOLEAN;
            case INTEGER -> INT;
            case BIGINT -> LONG;
            case DECIMAL -> type.scale() <= MOST_DECIMAL_PLACES ? DECIMAL : DOUBLE;
            case DOUBLE -> DOUBLE;
            case TEXT -> STRING;
            case DATE, TIMESTAMP -> DATE_TIME;
        };
    }

    public String qualifiedName() {
        return qualifiedName;
    }

    /** Gives the declaration that was just started this type, unless each value names its own. */
    public void declare(XmlWriter xml) {
        if (this != VARIANT) {
            xml.attribute("type", qualifiedName);
        }
    }

    /** Writes a value of this type into the element that was just started. Decimals keep all their digits. */
    public void write(XmlWriter xml, Object value) {
        if (this == VARIANT) {
            xml.attribute(ofValue(value).asAttribute);
        }
        switch (value) {
            case String text -> xml.text(text);
            case Long _, Integer _ -> xml.text(((Number) value).longValue());
            case Element element -> writeElement(xml, element, "");
            case Double number -> writeDouble(xml, number);
            case LocalDate date -> xml.text(DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(date.atStartOfDay()));
            case LocalDateTime timestamp -> xml.text(DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(timestamp));
            default -> xml.text(Values.toText(value));
        }
    }

    private static void writeElement(XmlWriter xml, Element element, String outerNamespace) {
        xml.start(element.name());
        if (!element.namespace().equals(outerNamespace)) {
            xml.attribute("xmlns", element.namespace());
        }
        xml.text(element.text());
        element.children().forEach(child -> writeElement(xml, child, element.namespace()));
        xml.end();
    }

    private static XsdType ofValue(Object value) {
        if (value instanceof Long whole) {
            return whole == whole.intValue() ? INT : LONG;
        }
        if (value instanceof Number) {
            return value instanceof Integer ? INT : DOUBLE;
        }
        if (value instanceof LocalDate || value instanceof LocalDateTime) {
            return DATE_TIME;
        }
        return value instanceof Boolean ? BOOLEAN : STRING;
    }

    private static void writeDouble(XmlWriter xml, double number) {
        if (Double.isInfinite(number)) {
            xml.text(number > 0 ? "INF" : "-INF");
        } else if (number == Math.rint(number) && Math.abs(number) < LARGEST_WHOLE_DOUBLE) {
            xml.text((long) number);
        } else {
            xml.text(Double.toString(number));
        }
    }
}
