package org.lamina.mdx;

/**
 * The member that a name leads to.
 *
 * @param hierarchy the unique name of its hierarchy
 * @param stored its number among the hierarchy's stored members, or -1 for a measure or a calculated member
 */
public record NamedMember(String hierarchy, String uniqueName, int stored) {}
