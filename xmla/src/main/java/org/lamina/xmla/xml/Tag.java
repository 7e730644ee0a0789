package org.lamina.xmla.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

/** An element's name, encoded once for the many times that it is written. */
public final class Tag {
    private final String name;
    final byte[] opening;
    final byte[] closing;

    /** The name must be a valid XML name. */
    public Tag(String name) {
        this.name = name;
        opening = ("<" + name).getBytes(UTF_8);
        closing = ("</" + name + ">").getBytes(UTF_8);
    }

    /** The tag for any text, with what an XML name cannot hold written as {@code _x0020_}. */
    public static Tag encoding(String text) {
        StringBuilder name = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            boolean letter = (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z');
            boolean follower = (c >= '0' && c <= '9') || c == '.' || c == '-';
            boolean plain = letter || (follower && i > 0) || (c == '_' && !text.startsWith("_x", i));
            name.append(plain ? String.valueOf(c) : ControlCharacters.escape(c));
        }
        return new Tag(name.isEmpty() ? "_" : name.toString());
    }

    public String name() {
        return name;
    }
}
