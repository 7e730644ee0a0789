package org.lamina.model.mondrian;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes apart names such as {@code [Store].[USA].[CA]}. */
final class MdxNames {
    private static final Pattern PART =
            Pattern.compile("\\G\\s*(?:\\[((?:[^\\]]|]])*+)]|([^.\\[&][^.\\[]*))\\s*(?:\\.|$)");

    private MdxNames() {}

    static List<String> parts(String name) {
        List<String> parts = new ArrayList<>();
        Matcher matcher = PART.matcher(name);
        int end = 0;
        while (matcher.find()) {
            parts.add(
                    matcher.group(1) != null
                            ? matcher.group(1).replace("]]", "]")
                            : matcher.group(2).strip());
            end = matcher.end();
        }
        if (end < name.length()) {
            throw new NotCarried(name + " is not a path of names");
        }
        return parts;
    }

    static String last(String name) {
        List<String> parts = parts(name);
        return parts.getLast();
    }

    /** The names down to a member, without that of its hierarchy, which is Dimension or Dimension.Hierarchy. */
    static List<String> memberPath(String member, String hierarchy) {
        List<String> parts = parts(member);
        for (int length = Math.min(2, parts.size() - 1); length > 0; length--) {
            if (String.join(".", parts.subList(0, length)).equalsIgnoreCase(hierarchy)) {
                return parts.subList(length, parts.size());
            }
        }
        return parts;
    }

    static String quote(String name) {
        return "[" + name.replace("]", "]]") + "]";
    }
}
