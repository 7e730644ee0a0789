package org.lamina.xmla.cellset;

import org.lamina.mdx.result.CellProperty;
import org.lamina.xmla.xml.Tag;
import org.lamina.xmla.xml.XsdType;

/** How the protocol names and types a cell property. */
public record CellPart(CellProperty property, Tag tag, XsdType type) {
    public static CellPart of(CellProperty property) {
        return switch (property) {
            case VALUE -> new CellPart(property, new Tag("Value"), XsdType.VARIANT);
            case FORMATTED_VALUE -> new CellPart(property, new Tag("FmtValue"), XsdType.STRING);
            case FORMAT_STRING -> new CellPart(property, new Tag("FormatString"), XsdType.STRING);
            case CELL_ORDINAL -> new CellPart(property, new Tag("CellOrdinal"), XsdType.UNSIGNED_INT);
            case LANGUAGE -> new CellPart(property, new Tag("Language"), XsdType.UNSIGNED_INT);
            case BACK_COLOR -> new CellPart(property, new Tag("BackColor"), XsdType.UNSIGNED_INT);
            case FORE_COLOR -> new CellPart(property, new Tag("ForeColor"), XsdType.UNSIGNED_INT);
            case FONT_NAME -> new CellPart(property, new Tag("FontName"), XsdType.STRING);
            case FONT_SIZE -> new CellPart(property, new Tag("FontSize"), XsdType.UNSIGNED_SHORT);
            case FONT_FLAGS -> new CellPart(property, new Tag("FontFlags"), XsdType.INT);
            case ACTION_TYPE -> new CellPart(property, new Tag("ActionType"), XsdType.UNSIGNED_INT);
            case UPDATEABLE -> new CellPart(property, new Tag("Updateable"), XsdType.UNSIGNED_INT);
        };
    }
}
