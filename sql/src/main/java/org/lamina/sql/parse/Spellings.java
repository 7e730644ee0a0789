package org.lamina.sql.parse;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlBasicTypeNameSpec;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJdbcFunctionCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSampleSpec;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.util.SqlShuttle;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.sql.dialect.Operators;

/** Rewrites what other databases accept, and so what tools send, into what Calcite's validator does. */
final class Spellings extends SqlShuttle {
    private static final Pattern UNIT_IN_QUOTES = Pattern.compile("^'(-?\\d+)( +[A-Za-z]+)'$");
    private static final Pattern QUOTED_UNIT = Pattern.compile("\\w+(\\s*\\(\\s*)'(\\w+)'");
    private static final Pattern NULLS_INSIDE = Pattern.compile("(?i)(\\w+\\s+NULLS\\s*)\\)");
    private static final Pattern WITH_T = Pattern.compile("(\\w+\\s*'\\d{4}-\\d\\d-\\d\\d)T");
    private static final Pattern WITHOUT_ZONE = Pattern.compile("(?i)\\s+WITHOUT\\s+TIME\\s+ZONE\\b");
    private static final String ESCAPED_FUNCTION = "{fn ";
    private static final Set<String> GIVING_JSON = Set.of("JSON_OBJECT", "JSON_ARRAY", "JSON_QUERY");
    private static final Set<String> SECOND_WORDS = Set.of("PRECISION", "VARYING");

    /** The validator writes their operands out twice, so each level of nesting doubles its work. */
    private static final Set<String> REPEATING = Set.of("COALESCE", "NULLIF", "IFNULL", "NVL");

    private static final Set<SqlKind> SORTED_AGGREGATES = Set.of(SqlKind.STRING_AGG, SqlKind.WITHIN_GROUP);

    private static final int MOST_REPEATING = 10;

    private int repeating;
    private final StringBuilder text;
    private final List<String> castTypes = new ArrayList<>();

    /** Every edit keeps the text's length, so a mistake is reported where it was written. */
    Spellings(String sql) {
        text = new StringBuilder(sql);
        Tokens tokens = new Tokens(sql);
        String previous = "";
        boolean bracket = false;
        while (tokens.next() != Tokens.Type.END) {
            if (previous.equalsIgnoreCase("INTERVAL")) {
                // INTERVAL '3 days' becomes INTERVAL '3' days.
                text.replace(
                        tokens.start(),
                        tokens.end(),
                        UNIT_IN_QUOTES.matcher(tokens.text()).replaceFirst("'$1'$2"));
            }
            respell(sql, tokens);
            bracket |= tokens.text().equals("[") && !previous.equalsIgnoreCase("ARRAY");
            if (sql.startsWith("::", tokens.start())) {
                replaceCast(sql, tokens);
            }
            previous = tokens.text();
        }
        if (bracket && !castTypes.isEmpty()) {
            throw Mistakes.unsupported("array types and subscripts");
        }
    }

    /** Mends what starts at the current token. */
    private void respell(String sql, Tokens tokens) {
        String word = tokens.text().toUpperCase(Locale.ROOT);
        if (sql.startsWith("//", tokens.start())) {
            // The parser would take the rest of the line for a comment, where other databases divide.
            throw Mistakes.unsupported("//. Divide with FLOOR(a / b), and start a comment with --");
        }
        if (word.equals("N") && sql.startsWith("'", tokens.end())) {
            text.setCharAt(tokens.start(), ' ');
        } else if (Synonyms.WITH_UNIT.contains(word) || word.equals("DATE_DIFF")) {
            edit(
                    sql,
                    tokens,
                    QUOTED_UNIT,
                    found -> Strings.padEnd(word.replace("_", ""), word.length(), ' ') + found.group(1) + " "
                            + found.group(2) + " ");
        } else if (word.equals("IGNORE") || word.equals("RESPECT")) {
            edit(sql, tokens, NULLS_INSIDE, found -> ")" + found.group(1));
        } else if (word.equals("TIMESTAMP")) {
            edit(sql, tokens, WITH_T, found -> found.group(1) + " ");
        }
    }

    private void edit(String sql, Tokens tokens, Pattern pattern, Function<Matcher, String> replacement) {
        Matcher found = pattern.matcher(sql).region(tokens.start(), sql.length());
        if (found.lookingAt()) {
            text.replace(found.start(), found.end(), replacement.apply(found));
        }
    }

    /** The text for the parser. */
    String text() {
        return text.toString();
    }

    /**
     * The parser would apply {@code ::} to the whole expression on its left, and round {@code a * b::integer}. So it is
     * given a subscript, which binds as tightly as the cast should, with the number of the type in it.
     */
    private void replaceCast(String sql, Tokens tokens) {
        int start = tokens.start();
        tokens.next();
        tokens.next();
        if (SECOND_WORDS.contains(tokens.peek().toUpperCase(Locale.ROOT))) {
            tokens.next();
        }
        if (tokens.peek().equals("(")) {
            Tokens.Type type = tokens.next();
            while (type != Tokens.Type.END && !tokens.text().equals(")")) {
                type = tokens.next();
            }
        }
        Matcher zone = WITHOUT_ZONE.matcher(sql).region(tokens.end(), sql.length());
        for (int end = zone.lookingAt() ? zone.end() : 0; tokens.end() < end; ) {
            tokens.next();
        }
        String type = sql.substring(start + 2, tokens.end());
        if (!castTypes.contains(type)) {
            castTypes.add(type);
        }
        text.replace(
                start,
                tokens.end(),
                "[" + Strings.padEnd(Integer.toString(castTypes.indexOf(type)), type.length(), ' ') + "]");
    }

    SqlNode apply(SqlNode parsed) {
        return requireNonNull(parsed.accept(this));
    }

    @Override
    public SqlNode visit(SqlCall written) {
        if (written.getKind() == SqlKind.AND || written.getKind() == SqlKind.OR) {
            return balanced(written, chained(written));
        }
        int repeats = REPEATING.contains(written.getOperator().getName().toUpperCase(Locale.ROOT)) ? 1 : 0;
        repeating += repeats;
        if (repeating > MOST_REPEATING) {
            throw new LaminaException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "COALESCE, NULLIF and their like may be nested " + MOST_REPEATING
                            + " deep. One COALESCE takes any number of values.");
        }
        SqlCall call = (SqlCall) requireNonNull(super.visit(written));
        repeating -= repeats;
        return respelled(call);
    }

    /** The operands of a chain of ANDs or ORs, which the parser nests to the left. */
    private List<SqlNode> chained(SqlCall chain) {
        Deque<SqlNode> operands = new ArrayDeque<>();
        SqlNode left = chain;
        for (; left.getKind() == chain.getKind(); left = ((SqlCall) left).operand(0)) {
            operands.push(apply(((SqlCall) left).operand(1)));
        }
        operands.push(apply(left));
        return List.copyOf(operands);
    }

    /** Tools list thousands of alternatives, and Calcite recurses once for each level. */
    private static SqlNode balanced(SqlCall chain, List<SqlNode> operands) {
        int half = operands.size() / 2;
        return half == 0
                ? operands.get(0)
                : chain.getOperator()
                        .createCall(
                                chain.getParserPosition(),
                                balanced(chain, operands.subList(0, half)),
                                balanced(chain, operands.subList(half, operands.size())));
    }

    private static boolean isBareDecimal(SqlNode type) {
        return type instanceof SqlDataTypeSpec spec
                && spec.getTypeNameSpec() instanceof SqlBasicTypeNameSpec basic
                && basic.getTypeName().getSimple().equals("DECIMAL")
                && basic.getPrecision() < 0;
    }

    private SqlNode respelled(SqlCall call) {
        if (call.getKind() == SqlKind.CAST && isBareDecimal(call.operand(1))) {
            return Operators.TO_DECIMAL.createCall(call.getParserPosition(), call.<SqlNode>operand(0));
        }
        if (call.getKind() == SqlKind.ITEM && !castTypes.isEmpty()) {
            SqlCall cast = (SqlCall) Frontend.parseExpression(
                    "CAST(NULL AS " + castTypes.get(call.<SqlLiteral>operand(1).intValue(true)) + ")");
            cast.setOperand(0, call.operand(0));
            return cast.clone(call.getParserPosition());
        }
        if (call.getOperator() instanceof SqlQuantifyOperator quantifier) {
            return quantified(quantifier, call);
        }
        if (call.getKind() == SqlKind.TABLESAMPLE
                && call.<SqlLiteral>operand(1).getValue() instanceof SqlSampleSpec.SqlSubstitutionSampleSpec) {
            // Calcite would read the whole table in its place.
            throw Mistakes.unsupported("TABLESAMPLE SUBSTITUTE");
        }
        String name = call.getOperator().getName();
        if (name.equals("JSON_ARRAY") || name.equals("JSON_OBJECT")) {
            return withNestedJson(call, name.equals("JSON_ARRAY") ? 1 : 2);
        }
        if (name.equalsIgnoreCase(ESCAPED_FUNCTION + "DAYOFWEEK}")) {
            // JDBC counts from 1 on Sunday.
            SqlParserPos at = call.getParserPosition();
            return SqlStdOperatorTable.PLUS.createCall(
                    at,
                    SqlStdOperatorTable.DAYOFWEEK.createCall(at, call.getOperandList()),
                    SqlLiteral.createExactNumeric("1", at));
        }
        if (call.getOperator() instanceof SqlJdbcFunctionCall) {
            return new SqlJdbcFunctionCall(name.substring(ESCAPED_FUNCTION.length(), name.length() - 1)
                            .toUpperCase(Locale.ROOT))
                    .createCall(call.getParserPosition(), call.getOperandList());
        }
        Optional<SqlNode> synonym = Synonyms.of(call);
        if (synonym.isPresent()) {
            return synonym.get();
        }
        if (call instanceof SqlSelect select && select.getGroup() != null) {
            select.getGroup()
                    .replaceAll(key -> isFraction(key) ? SqlLiteral.createBoolean(true, key.getParserPosition()) : key);
        }
        if (call.isA(SORTED_AGGREGATES)
                && call.<SqlNode>operand(call.operandCount() - 1) instanceof SqlNodeList order) {
            // Here alone, Calcite disregards the configured place of NULL.
            order.replaceAll(key -> key.getKind() == SqlKind.DESCENDING
                    ? SqlStdOperatorTable.NULLS_LAST.createCall(key.getParserPosition(), key)
                    : key);
        }
        return call.getKind() == SqlKind.FILTER ? filtered(call) : call;
    }

    /** ANY or ALL of an array that is written out is a comparison with each element, by the rules of any other. */
    private static SqlNode quantified(SqlQuantifyOperator quantifier, SqlCall call) {
        SqlNode right =
                call.operand(1) instanceof SqlNodeList list && list.size() == 1 ? list.getFirst() : call.operand(1);
        if (right.getKind() != SqlKind.ARRAY_VALUE_CONSTRUCTOR) {
            return call;
        }
        SqlParserPos at = call.getParserPosition();
        boolean all = quantifier.getKind() == SqlKind.ALL;
        List<SqlNode> elements = ((SqlCall) right).getOperandList();
        if (elements.isEmpty()) {
            return SqlLiteral.createBoolean(all, at);
        }
        SqlOperator operator = quantifier.comparisonKind == (all ? SqlKind.NOT_EQUALS : SqlKind.EQUALS)
                ? (all ? SqlStdOperatorTable.NOT_IN : SqlStdOperatorTable.IN)
                : quantifier;
        return operator.createCall(at, call.operand(0), new SqlNodeList(elements, right.getParserPosition()));
    }

    /** What gives JSON has FORMAT JSON without saying so. Every so many operands of a constructor, one is a value. */
    private static SqlNode withNestedJson(SqlCall constructor, int stride) {
        for (int at = stride; at < constructor.operandCount(); at += stride) {
            if (constructor.operand(at) instanceof SqlCall value
                    && GIVING_JSON.contains(value.getOperator().getName())) {
                constructor.setOperand(
                        at, SqlStdOperatorTable.JSON_VALUE_EXPRESSION.createCall(value.getParserPosition(), value));
            }
        }
        return constructor;
    }

    /** Tableau groups by 1.1 to group by nothing, which Calcite would take for the first column. */
    private static boolean isFraction(SqlNode key) {
        return key instanceof SqlNumericLiteral number && !number.isInteger();
    }

    /** Calcite takes no FILTER in a window or a sorted DISTINCT. Aggregates skip NULLs, so it can move into the argument. */
    private static SqlNode filtered(SqlCall filter) {
        SqlParserPos at = filter.getParserPosition();
        SqlCall aggregate = filter.operand(0);
        if (aggregate.operandCount() != 1) {
            return filter;
        }
        SqlNode value = aggregate.operand(0) instanceof SqlIdentifier name && name.isStar()
                ? SqlLiteral.createBoolean(true, at)
                : aggregate.operand(0);
        aggregate.setOperand(
                0,
                new SqlCase(
                        at, null, SqlNodeList.of(filter.operand(1)), SqlNodeList.of(value), SqlLiteral.createNull(at)));
        return aggregate.clone(at);
    }
}
