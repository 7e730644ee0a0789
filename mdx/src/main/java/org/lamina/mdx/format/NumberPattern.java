package org.lamina.mdx.format;

/** How one section shows a number. The sign is not its concern. */
interface NumberPattern {
    String format(Magnitude magnitude);

    /** Whether a negative number of this size is shown as zero, without its sign. */
    boolean showsAsZero(Magnitude magnitude);

    String infinity();
}
