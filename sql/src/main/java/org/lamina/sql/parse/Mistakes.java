package org.lamina.sql.parse;

import com.google.common.base.Throwables;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.runtime.CalciteException;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.lamina.model.Names;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.error.Suggestions;
import org.lamina.model.table.Column;
import org.lamina.sql.catalog.CatalogTable;
import org.lamina.sql.catalog.SqlCatalog;

/** Rewords Calcite's complaints for the person who wrote the statement. */
public final class Mistakes {
    private static final Pattern UNKNOWN_COLUMN =
            Pattern.compile("(?:Column|Unknown identifier) '([^']+)'(?: not found.*)?");
    private static final Pattern UNKNOWN_TABLE = Pattern.compile("Object '([^']+)' not found.*");
    private static final Pattern UNKNOWN_FUNCTION = Pattern.compile("No match found for function signature (\\w+).*");
    private static final Pattern UNEXPECTED = Pattern.compile("Encountered \"(.*)\" at line.*");
    private static final Pattern POSITION = Pattern.compile(" at line \\d+, column \\d+");
    private static final Pattern UNPARSED = Pattern.compile(
            "(?i)COLLATE\\b|AT\\s+TIME\\s+ZONE\\b|JSON_TABLE\\b|GROUPS(?=\\s+(?:BETWEEN|UNBOUNDED|CURRENT|\\d+)\\b)");

    private Mistakes() {}

    interface Parse<T> {
        T run() throws SqlParseException;
    }

    public static LaminaException invalid(String message) {
        return new LaminaException(ErrorCode.INVALID_QUERY, message);
    }

    public static LaminaException unsupported(String what) {
        return invalid("Lamina's SQL does not support " + what + ".");
    }

    static <T> T parsing(String sql, Parse<T> parse) {
        try {
            return parse.run();
        } catch (SqlParseException e) {
            if (e.getCause() instanceof StackOverflowError) {
                throw tooDeep(e);
            }
            String problem = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
            Matcher unexpected = UNEXPECTED.matcher(problem);
            if (unexpected.matches()) {
                problem = "Syntax error at "
                        + (unexpected.group(1).equals("<EOF>")
                                ? "the end of the text"
                                : "\"" + unexpected.group(1) + "\"");
            }
            SqlParserPos at = Objects.requireNonNullElse(e.getPos(), SqlParserPos.ZERO);
            throw invalid(position(at.getLineNum(), at.getColumnNum())
                    + sentence(POSITION.matcher(problem).replaceAll(""))
                    + unparsed(sql));
        }
    }

    /** Names the standard syntax in a statement that the parser does not know, and so reports at some word near it. */
    private static String unparsed(String sql) {
        Tokens tokens = new Tokens(sql);
        while (tokens.next() != Tokens.Type.END) {
            Matcher syntax = UNPARSED.matcher(sql).region(tokens.start(), sql.length());
            if (syntax.lookingAt()) {
                return " "
                        + unsupported(syntax.group().toUpperCase(Locale.ROOT)).getMessage();
            }
        }
        return "";
    }

    static <T> T validating(String sql, SqlCatalog catalog, SqlOperatorTable operators, Supplier<T> validation) {
        try {
            return validation.get();
        } catch (CalciteContextException e) {
            String problem =
                    String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage());
            throw invalid(position(e.getPosLine(), e.getPosColumn())
                    + sentence(problem)
                    + suggestion(problem, sql, catalog, operators));
        } catch (CalciteException e) {
            throw invalid(sentence(String.valueOf(e.getMessage())));
        } catch (LaminaException e) {
            throw e;
        } catch (RuntimeException | AssertionError e) {
            // Calcite's converter gives up on some statements that its validator passes.
            Throwable cause = Throwables.getRootCause(e);
            throw cause instanceof StackOverflowError
                    ? tooDeep(e)
                    : new LaminaException(
                            ErrorCode.INVALID_QUERY,
                            "This statement cannot be planned: "
                                    + Objects.requireNonNullElse(cause.getMessage(), cause),
                            e);
        }
    }

    public static LaminaException tooDeep(Throwable cause) {
        return new LaminaException(ErrorCode.LIMIT_EXCEEDED, "The statement is nested too deeply.", cause);
    }

    private static String suggestion(String problem, String sql, SqlCatalog catalog, SqlOperatorTable operators) {
        String text = Names.fold(sql);
        Stream<String> columns = catalog.tables().stream()
                .filter(table -> text.contains(Names.fold(table.name())))
                .flatMap(table -> table.columns().stream().map(Column::name));
        return nearest(UNKNOWN_COLUMN.matcher(problem), columns)
                + nearest(
                        UNKNOWN_TABLE.matcher(problem),
                        catalog.tables().stream().map(CatalogTable::name))
                + nearestFunction(UNKNOWN_FUNCTION.matcher(problem), operators);
    }

    /** Only a slip of the finger earns a suggestion: another database's function has no near name. */
    private static String nearestFunction(Matcher unknown, SqlOperatorTable operators) {
        String typed = unknown.matches() ? unknown.group(1) : "";
        return nearest(
                unknown,
                operators.getOperatorList().stream()
                        .map(SqlOperator::getName)
                        .filter(name -> Math.abs(name.length() - typed.length()) <= 1
                                && name.regionMatches(true, 0, typed, 0, 2))
                        .sorted());
    }

    private static String nearest(Matcher unknown, Stream<String> valid) {
        return unknown.matches()
                ? Suggestions.didYouMean(
                        unknown.group(1),
                        valid.filter(name -> !name.equalsIgnoreCase(unknown.group(1)))
                                .toList())
                : "";
    }

    private static String position(int line, int column) {
        return line > 0 ? "Line " + line + ", column " + Math.max(1, column) + ": " : "";
    }

    private static String sentence(String problem) {
        return problem.endsWith(".") || problem.endsWith("?") ? problem : problem + ".";
    }
}
