package org.lamina.server.cli;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lamina.clients.api.Lamina;
import org.lamina.clients.api.Query;
import org.lamina.mdx.FunctionInfo;
import org.lamina.mdx.MdxService;

/** Keywords, functions, cubes and hierarchies, and after a dot the levels, members and functions that can follow. */
final class MdxCompletions extends Completions {
    private static final List<String> KEYWORDS = Splitter.on(' ')
            .splitToList("WITH MEMBER SET AS SELECT NON EMPTY ON COLUMNS ROWS FROM WHERE DRILLTHROUGH FORMAT_STRING");
    private static final Pattern CUBE = Pattern.compile("(?i)\\bFROM\\s+(\\[(?:[^\\]]++|]])++]|\\w+)");
    /** All of a name up to its last dot outside brackets. */
    private static final Pattern OWNER = Pattern.compile("((?:\\[(?:[^\\]]++|]])*+]|[^\\[])+)\\..*");

    private static final int MOST_MEMBERS = 2000;
    private static final int MOST_HIERARCHIES = 200;

    private final Supplier<List<FunctionInfo>> functions = Suppliers.memoize(() -> new MdxService().functions());

    MdxCompletions(Lamina lamina, @Nullable String role) {
        super(lamina, role);
    }

    @Override
    Set<String> offer(String statement, String word) {
        List<String> cubes =
                ask(Query.SQL, "SELECT table_name FROM information_schema.tables WHERE table_type = 'VIEW'").stream()
                        .map(row -> "[" + row.getFirst().replace("]", "]]") + "]")
                        .toList();
        Matcher from = CUBE.matcher(statement);
        List<String> meant = from.find() ? List.of(from.group(1)) : cubes;
        Set<String> names = new TreeSet<>();
        Matcher owner = OWNER.matcher(word);
        if (owner.matches()) {
            meant.forEach(cube -> names.addAll(within(owner.group(1), cube)));
            functions(true).forEach(function -> names.add(owner.group(1) + "." + function));
        } else {
            names.addAll(cubes);
            names.addAll(KEYWORDS);
            functions(false).forEach(names::add);
        }
        meant.forEach(cube -> names.addAll(numbered("Dimensions", cube)));
        return names;
    }

    private Stream<String> functions(boolean afterDot) {
        return functions.get().stream()
                .filter(function -> function.syntax().contains("." + function.name()) == afterDot)
                .map(FunctionInfo::name)
                .filter(name -> name.matches("[A-Za-z]\\w*"));
    }

    /** Whether the owner is a member or a hierarchy shows in which of these queries have an answer. */
    private List<String> within(String owner, String cube) {
        List<String> names = numbered(owner + ".Levels", cube);
        for (String set : List.of(owner + ".Children", owner + ".Levels(0).AllMembers")) {
            ask(Query.MDX, "SELECT {} ON 0, Head(" + set + ", " + MOST_MEMBERS + ") ON 1 FROM " + cube)
                    .forEach(row -> names.addAll(row));
        }
        return names;
    }

    /** The unique names of what a function gives for 0, 1 and so on, until it fails. */
    private List<String> numbered(String function, String cube) {
        List<String> names = new ArrayList<>();
        while (names.size() < MOST_HIERARCHIES) {
            List<List<String>> rows = ask(
                    Query.MDX,
                    "WITH MEMBER [Measures].[ name] AS " + function + "(" + names.size()
                            + ").UniqueName SELECT [Measures].[ name] ON 0 FROM " + cube);
            if (rows.isEmpty() || !rows.getFirst().getFirst().startsWith("[")) {
                break;
            }
            names.add(rows.getFirst().getFirst());
        }
        return names;
    }
}
