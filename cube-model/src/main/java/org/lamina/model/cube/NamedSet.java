package org.lamina.model.cube;

/** A set that every MDX query on a cube can name. */
public record NamedSet(String name, String mdx, Presentation presentation) {}
