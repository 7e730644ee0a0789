package org.lamina.semantic;

/** How MDX spells a name. */
public final class UniqueNames {
    private UniqueNames() {}

    public static String quote(String name) {
        return "[" + name.replace("]", "]]") + "]";
    }
}
