package org.lamina.xmla.xml;

import java.util.HexFormat;
import java.util.regex.Pattern;

/**
 * XML 1.0 cannot hold most control characters, even escaped. They travel as {@code _x0001_}, the convention of Office
 * and SQL Server, so that a name which holds one can be sent back in a request.
 */
final class ControlCharacters {
    private static final String FORBIDDEN = "x(?:000[0-8BCEF]|001[0-9A-F]|FFF[EF])_";

    private static final Pattern ESCAPE = Pattern.compile("_(?=" + FORBIDDEN + "|x005F_)x(.{4})_");

    private ControlCharacters() {}

    static boolean isForbidden(char c) {
        return c < ' ' ? c != '\t' && c != '\n' && c != '\r' : c >= '\uFFFE';
    }

    static String escape(char c) {
        return "_x" + HexFormat.of().withUpperCase().toHexDigits(c) + "_";
    }

    /** Whether the underscore at this index must itself be escaped to be read back as an underscore. */
    static boolean looksLikeEscape(String text, int index) {
        if (!text.startsWith("_x", index) || index + 6 >= text.length()) {
            return false;
        }
        char after = text.charAt(index + 6);
        return (after == '_' || isForbidden(after))
                && ESCAPE.matcher(text.substring(index, index + 6) + "_").matches();
    }

    static String unescape(String text) {
        if (!text.contains("_x")) {
            return text;
        }
        return ESCAPE.matcher(text).replaceAll(escape -> String.valueOf((char) Integer.parseInt(escape.group(1), 16)));
    }
}
