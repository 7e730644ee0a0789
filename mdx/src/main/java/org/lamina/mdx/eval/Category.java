package org.lamina.mdx.eval;

import java.util.Locale;

/** What an expression gives. */
public enum Category {
    SET("Set"),
    TUPLE("Tuple"),
    MEMBER("Member"),
    LEVEL("Level"),
    HIERARCHY("Hierarchy"),
    DIMENSION("Dimension"),
    NUMBER("Numeric Expression"),
    /** A number that is always whole, so that a formula which gives one does not take a measure's format. */
    INTEGER("Integer"),
    TEXT("String"),
    LOGICAL("Logical Expression"),
    DATE("DateTime"),
    /** A scalar whose kind is known only from its value, such as a cell. */
    VALUE("Value"),
    /** The literal NULL. */
    NULL("Empty");

    private final String title;

    Category(String title) {
        this.title = title;
    }

    /** As schema rowsets name it. */
    public String title() {
        return title;
    }

    public boolean isScalar() {
        return compareTo(NUMBER) >= 0;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
