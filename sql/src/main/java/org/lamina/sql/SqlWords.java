package org.lamina.sql;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.lamina.sql.block.SetFunction;
import org.lamina.sql.function.RexTerms;
import org.lamina.sql.parse.Frontend;

/** The dialect's words, for those who write statements. */
public final class SqlWords {
    private SqlWords() {}

    /** The names of the functions, in capitals. */
    public static Set<String> functions() {
        return Stream.concat(RexTerms.functionNames().stream(), SetFunction.names().stream())
                .filter(name -> name.matches("[A-Z]\\w+"))
                .collect(Collectors.toUnmodifiableSet());
    }

    public static boolean needsQuotes(String name) {
        return !name.matches("[\\p{L}_][\\p{L}\\p{N}_]*") || Frontend.isReserved(name);
    }

    public static String quoted(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }
}
