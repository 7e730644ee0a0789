package org.lamina.model;

/** Whose conventions MDX results follow. Queries may use either spelling. */
public enum Naming {
    /** {@code [Time].[Weekly].[1997]}. The member without a key is called Unknown and comes last. */
    ANALYSIS_SERVICES("Unknown"),
    /** {@code [Time.Weekly].[1997]}. The member without a key is called #null and comes first. */
    MONDRIAN("#null");

    private final String unknownMember;

    Naming(String unknownMember) {
        this.unknownMember = unknownMember;
    }

    /** The name of a hierarchy's All member, unless the model gives one. */
    public String allMember(String dimension, String hierarchy) {
        return this == MONDRIAN
                ? "All " + dimension + (hierarchy.equals(dimension) ? "" : "." + hierarchy) + "s"
                : "All";
    }

    public String unknownMember() {
        return unknownMember;
    }
}
