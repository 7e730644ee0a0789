package org.lamina.mdx.syntax;

import java.util.List;
import java.util.stream.Collectors;

/**
 * One part of a dotted name.
 *
 * @param parts the name, or each part of a key such as {@code &[1997]&[Q1]}
 */
public record Segment(Spelling spelling, List<String> parts, Position position) {
    public enum Spelling {
        BARE,
        BRACKETED,
        KEY
    }

    public Segment {
        parts = List.copyOf(parts);
    }

    public static String bracket(String name) {
        return "[" + name.replace("]", "]]") + "]";
    }

    public static String join(List<Segment> segments) {
        return segments.stream().map(Segment::toString).collect(Collectors.joining("."));
    }

    public String name() {
        return parts.get(0);
    }

    public boolean isKey() {
        return spelling == Spelling.KEY;
    }

    public boolean isBare() {
        return spelling == Spelling.BARE;
    }

    /** Whether this is the given name, in any letter case. */
    public boolean names(String other) {
        return !isKey() && name().equalsIgnoreCase(other);
    }

    @Override
    public String toString() {
        return isKey()
                ? parts.stream().map(part -> "&" + bracket(part)).collect(Collectors.joining())
                : bracket(name());
    }
}
