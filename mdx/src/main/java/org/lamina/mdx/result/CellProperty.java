package org.lamina.mdx.result;

/** What CELL PROPERTIES may ask for. */
public enum CellProperty {
    VALUE,
    FORMATTED_VALUE,
    FORMAT_STRING,
    CELL_ORDINAL,
    LANGUAGE,
    BACK_COLOR,
    FORE_COLOR,
    FONT_NAME,
    FONT_SIZE,
    FONT_FLAGS,
    ACTION_TYPE,
    UPDATEABLE
}
