package org.lamina.model.mondrian;

import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.lamina.model.error.LaminaException;
import org.lamina.model.expression.Expression;
import org.lamina.model.expression.ExpressionCompiler;
import org.lamina.model.expression.Operator;
import org.lamina.model.table.Tables;

/**
 * Carries over a column or an SQL expression. An expression becomes one of the model's if that is sure to mean the
 * same. Otherwise the database computes it, as one more column of its table.
 */
final class ValueImport {
    private static final String NAME = "\"(?:[^\"]|\"\")++\"|`[^`]++`|\\[[^\\]]++]|[\\p{L}_][\\p{L}\\p{N}_$]*+";
    private static final Pattern TOKEN =
            Pattern.compile("'(?:[^']|'')*+'|[0-9][\\w.]*+|(?:(" + NAME + ")\\s*\\.\\s*)?(" + NAME + ")(\\s*\\()?");
    /** What every database computes as we do. Division, casts, rounding and text functions are not among it. */
    private static final Set<Operator> PORTABLE = EnumSet.of(
            Operator.ADD,
            Operator.SUBTRACT,
            Operator.MULTIPLY,
            Operator.NEGATE,
            Operator.ABS,
            Operator.EQUAL,
            Operator.NOT_EQUAL,
            Operator.LESS,
            Operator.LESS_OR_EQUAL,
            Operator.GREATER,
            Operator.GREATER_OR_EQUAL,
            Operator.AND,
            Operator.OR,
            Operator.NOT,
            Operator.IS_NULL,
            Operator.CASE,
            Operator.YEAR,
            Operator.QUARTER,
            Operator.MONTH,
            Operator.DAY_OF_MONTH);
    /** These join texts with {@code ||} as we do, and tell letter case apart when they compare. */
    private static final Set<String> STANDARD_TEXT = Set.of("postgres", "hsqldb", "duckdb", "h2", "derby");

    private final SourceDatabase database;
    private final ImportedTables tables;
    private final ExpressionCompiler compiler;
    private final Notes notes;

    ValueImport(SourceDatabase database, ImportedTables tables, ExpressionCompiler compiler, Notes notes) {
        this.database = database;
        this.tables = tables;
        this.compiler = compiler;
        this.notes = notes;
    }

    /** The value that an element gives by an attribute that names a column, or by a child that holds SQL. */
    Optional<String> find(
            XmlElement element, String attribute, String child, Snowflake snowflake, Optional<String> alias) {
        Optional<String> column = element.find(attribute);
        return element.child(child)
                .map(expression -> expression(element, database.sql(expression), snowflake, alias))
                .or(() -> column.map(name -> column(name, snowflake, alias)));
    }

    static String column(String name, Snowflake snowflake, Optional<String> alias) {
        return String.join(
                ".", snowflake.owner(name, alias).orElse(snowflake.root()).pathTo(name));
    }

    private static String quoted(List<String> path) {
        return path.stream()
                .map(name -> "\"" + name.replace("\"", "\"\"") + "\"")
                .collect(Collectors.joining("."));
    }

    private String expression(XmlElement owner, String sql, Snowflake snowflake, Optional<String> alias) {
        Set<Snowflake.Arm> read = new LinkedHashSet<>();
        String ours = rewrite(sql, snowflake, alias, (arm, column) -> {
            read.add(arm);
            return quoted(arm.pathTo(column));
        });
        Optional<Expression> compiled = compile(ours, snowflake);
        if (compiled.isPresent() && compiled.get() instanceof Expression.ColumnValue value) {
            return value.path().toString();
        }
        if (compiled.filter(this::isPortable).isPresent()
                && !sql.toUpperCase(Locale.ROOT).matches("(?s).*(CAST|::).*")) {
            return ours;
        }
        if (read.size() > 1) {
            if (compiled.isEmpty()) {
                throw new NotCarried("its SQL reads several tables in a way that a row expression cannot: " + sql);
            }
            notes.add(
                    owner,
                    "Lamina computes " + sql + ". Check that it means the same as in the database; / never truncates.");
            return ours;
        }
        Snowflake.Arm arm = read.stream().findFirst().orElse(snowflake.root());
        // In a subquery, a bare name may be another table's column.
        String theirs = rewrite(
                sql,
                snowflake,
                alias,
                (_, column) -> database.quote(arm.table().alias()) + "." + database.quote(column),
                true);
        return String.join(
                ".",
                arm.pathTo(arm.table()
                        .compute(
                                owner.name(),
                                theirs + (sql.contains("--") ? "\n" : ""),
                                note -> notes.add(owner, note))));
    }

    private Optional<Expression> compile(String sql, Snowflake snowflake) {
        try {
            Tables definitions = tables.definitions();
            return snowflake.root().path().isEmpty()
                    ? Optional.of(compiler.compile(
                            sql, definitions.get(snowflake.root().table().name()), definitions))
                    : Optional.empty();
        } catch (LaminaException | IllegalArgumentException notOurSql) {
            return Optional.empty();
        }
    }

    /** The casts that are left are those that widen numbers, since SQL with a cast of its own is never taken. */
    private boolean isPortable(Expression expression) {
        boolean onText = expression.operands().stream()
                .anyMatch(operand -> operand.type().isText());
        if (expression instanceof Expression.Call call) {
            boolean known = switch (call.operator()) {
                case CAST -> !onText && !call.type().isText();
                case CONCAT -> true;
                case LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL -> !onText;
                default -> PORTABLE.contains(call.operator());
            };
            if (!known) {
                return false;
            }
        }
        return (!onText || STANDARD_TEXT.contains(database.dialect()))
                && expression.operands().stream().allMatch(this::isPortable);
    }

    private static String rewrite(
            String sql,
            Snowflake snowflake,
            Optional<String> alias,
            BiFunction<Snowflake.Arm, String, String> spelling) {
        return rewrite(sql, snowflake, alias, spelling, false);
    }

    /** Respells each name that is a column of the snowflake. */
    private static String rewrite(
            String sql,
            Snowflake snowflake,
            Optional<String> alias,
            BiFunction<Snowflake.Arm, String, String> spelling,
            boolean onlyQualified) {
        return TOKEN.matcher(sql).replaceAll(token -> {
            if (token.group(2) == null || token.group(3) != null || (onlyQualified && token.group(1) == null)) {
                return Matcher.quoteReplacement(token.group());
            }
            String name = unquoted(token.group(2));
            Optional<Snowflake.Arm> arm =
                    token.group(1) == null ? snowflake.owner(name, alias) : snowflake.find(unquoted(token.group(1)));
            return Matcher.quoteReplacement(arm.flatMap(
                            owner -> owner.table().findColumn(name).map(column -> spelling.apply(owner, column.name())))
                    .orElse(token.group()));
        });
    }

    private static String unquoted(String name) {
        return "\"`[".indexOf(name.charAt(0)) < 0
                ? name
                : name.substring(1, name.length() - 1).replace("\"\"", "\"");
    }
}
