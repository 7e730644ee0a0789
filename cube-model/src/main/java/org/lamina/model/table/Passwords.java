package org.lamina.model.table;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the passwords in a JDBC URL, as the common drivers spell them. */
public final class Passwords {
    /** Stands where a password was. */
    public static final String WITHHELD = "(withheld)";

    private static final String KEY = "[\\w.]*(?:password|pwd|secret|token)=";
    private static final List<Pattern> IN_URL = Stream.of(
                    "[?&]" + KEY + "([^&]+)",
                    "[;:]" + KEY + "(\\{[^}]*+(?:}}[^}]*+)*+}|[^;]+)",
                    "//[^/:@;?]*:([^/;?]+)@",
                    "^jdbc:oracle:\\w+:[^/@]+/(.+)@")
            .map(pattern -> Pattern.compile(pattern, Pattern.CASE_INSENSITIVE))
            .toList();

    private Passwords() {}

    public static List<String> inUrl(String url) {
        return IN_URL.stream()
                .flatMap(pattern -> pattern.matcher(url).results())
                .map(match -> match.group(1))
                .toList();
    }

    /** Whether a password is written out, rather than empty or the name of an environment variable. */
    public static boolean isWrittenOut(String password) {
        return !password.isEmpty() && !Source.VARIABLE.matcher(password).matches();
    }

    /** The URL without the passwords that are written out in it. */
    public static String withheldFrom(String url) {
        String rest = url;
        for (Pattern pattern : IN_URL) {
            String text = rest;
            rest = pattern.matcher(text)
                    .replaceAll(match -> Matcher.quoteReplacement(text.substring(match.start(), match.start(1))
                            + (isWrittenOut(match.group(1)) ? WITHHELD : match.group(1))
                            + text.substring(match.end(1), match.end())));
        }
        return rest;
    }
}
