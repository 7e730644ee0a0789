package org.lamina.xmla.cellset;

import com.google.common.collect.ImmutableList;
import java.io.ByteArrayOutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.lamina.mdx.result.Axis;
import org.lamina.mdx.result.AxisMember;
import org.lamina.mdx.syntax.Segment;
import org.lamina.xmla.rowset.Field;
import org.lamina.xmla.xml.Tag;
import org.lamina.xmla.xml.XmlWriter;
import org.lamina.xmla.xml.XsdType;

/** The XML of the members of one hierarchy on an axis. A cross join repeats members, so each is encoded once. */
final class MemberMarkup {
    private static final int MOST_REMEMBERED = 20_000;
    private static final Tag MEMBER = new Tag("Member");
    private static final Tag DISPLAY_INFO = new Tag("DisplayInfo");

    private static final ImmutableList<Part> ALWAYS = ImmutableList.of(
            new Part(new Tag("UName"), "MEMBER_UNIQUE_NAME", XsdType.STRING, AxisMember::uniqueName),
            new Part(new Tag("Caption"), "MEMBER_CAPTION", XsdType.STRING, AxisMember::caption),
            new Part(new Tag("LName"), "LEVEL_UNIQUE_NAME", XsdType.STRING, AxisMember::levelUniqueName),
            new Part(new Tag("LNum"), "LEVEL_NUMBER", XsdType.INT, AxisMember::levelNumber));

    /** A member's element, less the one number that depends on its neighbours. */
    @SuppressWarnings("ArrayRecordComponent") // never compared or changed
    record Piece(
            AxisMember member,
            @Nullable AxisMember parent,
            int childCount,
            byte[] beforeDisplayInfo,
            byte[] afterDisplayInfo) {}

    @SuppressWarnings("Immutable") // the tag and the reader never change
    private record Part(Tag tag, String property, XsdType type, Field.Reader<AxisMember> reader) {}

    private final String hierarchy;
    private final List<Axis.Property> asked;
    private final List<Part> askedParts;
    private final Map<AxisMember, Piece> remembered = new HashMap<>();
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final XmlWriter scratch = new XmlWriter(bytes, 512);

    MemberMarkup(String hierarchy, List<Axis.Property> properties) {
        this.hierarchy = hierarchy;
        asked = properties.stream()
                .filter(property -> !isAlwaysWritten(property.name()))
                .distinct()
                .toList();
        askedParts = asked.stream()
                .map(property -> new Part(
                        Tag.encoding(property.name()),
                        property.name(),
                        typeOf(property),
                        member -> member.property(property)))
                .toList();
    }

    /** The properties whose type does not depend on the model. Any other value names its own. */
    static XsdType typeOf(Axis.Property property) {
        return switch (property.name()) {
            case "MEMBER_NAME",
                    "MEMBER_CAPTION",
                    "MEMBER_UNIQUE_NAME",
                    "PARENT_UNIQUE_NAME",
                    "LEVEL_UNIQUE_NAME",
                    "HIERARCHY_UNIQUE_NAME",
                    "DIMENSION_UNIQUE_NAME" -> XsdType.STRING;
            case "MEMBER_TYPE", "LEVEL_NUMBER", "PARENT_LEVEL", "PARENT_COUNT" -> XsdType.INT;
            case "CHILDREN_CARDINALITY" -> XsdType.UNSIGNED_INT;
            default -> XsdType.VARIANT;
        };
    }

    void writeInfo(XmlWriter xml) {
        xml.start("HierarchyInfo").attribute("name", hierarchy);
        ALWAYS.forEach(part -> declare(part.tag(), hierarchy, part.property(), part.type(), xml));
        declare(DISPLAY_INFO, hierarchy, "DISPLAY_INFO", XsdType.UNSIGNED_INT, xml);
        for (int i = 0; i < asked.size(); i++) {
            Part part = askedParts.get(i);
            declare(part.tag(), asked.get(i).level().orElse(hierarchy), part.property(), part.type(), xml);
        }
        xml.end();
    }

    Piece of(AxisMember member) {
        if (remembered.size() > MOST_REMEMBERED) {
            remembered.clear();
        }
        return remembered.computeIfAbsent(member, this::encode);
    }

    private Piece encode(AxisMember member) {
        scratch.start(MEMBER).attribute("Hierarchy", hierarchy);
        writeParts(ALWAYS, member);
        scratch.start(DISPLAY_INFO).text("");
        byte[] before = takeBytes();
        scratch.end();
        writeParts(askedParts, member);
        scratch.end();
        return new Piece(member, member.parent(), member.childCount(), before, takeBytes());
    }

    private void writeParts(List<Part> parts, AxisMember member) {
        for (Part part : parts) {
            Object value = part.reader().read(member);
            if (value != null) {
                part.type().write(scratch.start(part.tag()), value);
                scratch.end();
            }
        }
    }

    private byte[] takeBytes() {
        scratch.send();
        byte[] taken = bytes.toByteArray();
        bytes.reset();
        return taken;
    }

    private static boolean isAlwaysWritten(String property) {
        return property.equals("DISPLAY_INFO")
                || ALWAYS.stream().anyMatch(part -> part.property().equals(property));
    }

    private static void declare(Tag tag, String owner, String property, XsdType type, XmlWriter xml) {
        type.declare(xml.start(tag).attribute("name", owner + "." + Segment.bracket(property)));
        xml.end();
    }
}
