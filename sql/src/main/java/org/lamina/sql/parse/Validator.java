package org.lamina.sql.parse;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.util.SqlShuttle;
import org.apache.calcite.sql.validate.SelectScope;
import org.apache.calcite.sql.validate.SqlMoniker;
import org.apache.calcite.sql.validate.SqlValidatorCatalogReader;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;
import org.lamina.model.type.DataType;
import org.lamina.sql.dialect.SqlTypes;

/** Calcite's validator, resolving names as PostgreSQL does. */
final class Validator extends SqlValidatorImpl {
    /** The operand of a window that names the one it builds on. */
    private static final int BASE_WINDOW = 1;

    private final Set<SqlNode> recursionStarts = Sets.newIdentityHashSet();

    Validator(SqlOperatorTable operators, SqlValidatorCatalogReader reader, Config config) {
        super(operators, reader, SqlTypes.FACTORY, config);
    }

    boolean startsRecursion(SqlNode query) {
        return recursionStarts.contains(query);
    }

    @Override
    protected @Nullable SqlNode performUnconditionalRewrites(@Nullable SqlNode node, boolean underFrom) {
        SqlNode rewritten = super.performUnconditionalRewrites(node, underFrom);
        if (rewritten instanceof SqlWithItem item
                && item.recursive.booleanValue()
                && item.query.getKind() == SqlKind.UNION) {
            recursionStarts.add(((SqlCall) item.query).operand(0));
        }
        return rewritten;
    }

    /**
     * Where a window builds on another, as in {@code OVER (w ROWS 1 PRECEDING)}, Calcite checks that they fit, but then
     * drops its frame, and all that the other takes from a third.
     */
    @Override
    public SqlWindow resolveWindow(SqlNode windowOrName, SqlValidatorScope scope) {
        SqlWindow checked = super.resolveWindow(windowOrName, scope);
        SqlWindow written = windowOrName instanceof SqlIdentifier name
                ? requireNonNull(scope.lookupWindow(name.getSimple()))
                : (SqlWindow) windowOrName;
        if (written.getRefName() == null) {
            return checked;
        }
        SqlWindow whole = SqlNode.clone(written);
        whole.setOperand(BASE_WINDOW, null);
        Set<SqlNode> seen = Sets.newIdentityHashSet();
        for (SqlIdentifier name = written.getRefName(); name != null; ) {
            SqlWindow base = scope.lookupWindow(name.getSimple());
            if (base == null || !seen.add(base)) {
                throw Mistakes.invalid("The window '" + name + "' is unknown, or builds on itself.");
            }
            if (!base.getPartitionList().isEmpty()) {
                whole.setPartitionList(base.getPartitionList());
            }
            if (!base.getOrderList().isEmpty()) {
                if (!whole.getOrderList().isEmpty()) {
                    throw Mistakes.invalid("A window cannot replace the ORDER BY of the window '" + name + "'.");
                }
                whole.setOrderList(base.getOrderList());
            }
            name = base.getRefName();
        }
        return whole;
    }

    /** A name alone is an output's first, but within an expression a column's, as in {@code sum(amount) AS amount}. */
    @Override
    protected void validateOrderList(SqlSelect select) {
        SqlNodeList order = select.getOrderList();
        if (order != null) {
            order.replaceAll(key -> isName(key)
                    ? key
                    : replaceNames(key, name -> {
                        List<SqlNode> columns = columnsCalled(name, select);
                        return columns.size() == 1 && isRenamed(select, name.getSimple()) ? columns.get(0) : name;
                    }));
        }
        super.validateOrderList(select);
    }

    /**
     * Calcite lets a column that USING has made one go without a qualifier only in some clauses. This is called as soon as
     * the FROM clause is known, and qualifies it in all.
     */
    @Override
    protected void validateWhereClause(SqlSelect select) {
        List<SqlJoin> joins = joinsOf(select.getFrom());
        if (joins.stream().anyMatch(join -> usingNames(join) != null)) {
            UnaryOperator<SqlNode> qualify = node -> replaceNames(node, name -> shared(name, joins, select));
            select.getSelectList()
                    .replaceAll(item -> item instanceof SqlIdentifier name && name.isSimple()
                            ? SqlValidatorUtil.addAlias(qualify.apply(item), name.getSimple())
                            : qualify.apply(item));
            Optional.ofNullable(select.getWhere()).map(qualify).ifPresent(select::setWhere);
            Optional.ofNullable(select.getHaving()).map(qualify).ifPresent(select::setHaving);
            Optional.ofNullable(select.getGroup()).ifPresent(keys -> keys.replaceAll(qualify));
        }
        if (startsRecursion(select)) {
            select.getSelectList().replaceAll(item -> widened(item, select));
        }
        super.validateWhereClause(select);
    }

    /** Arithmetic gives bigints, so a counter that starts as an integer goes on as one of those. */
    private SqlNode widened(SqlNode item, SqlSelect select) {
        SqlNode value = SqlUtil.stripAs(item);
        if ((value instanceof SqlIdentifier name && name.isStar())
                || deriveType(getWhereScope(select), value).getSqlTypeName() != SqlTypeName.INTEGER) {
            return item;
        }
        SqlNode cast = SqlStdOperatorTable.CAST.createCall(
                item.getParserPosition(), value, SqlTypeUtil.convertTypeToSpec(SqlTypes.nullable(DataType.BIGINT)));
        String alias = SqlValidatorUtil.alias(item);
        return alias == null ? cast : SqlValidatorUtil.addAlias(cast, alias);
    }

    private SqlNode shared(SqlIdentifier name, List<SqlJoin> joins, SqlSelect select) {
        List<SqlNode> columns = columnsCalled(name, select);
        long sharing = joins.stream()
                .map(this::usingNames)
                .filter(names -> names != null && names.stream().anyMatch(name.getSimple()::equalsIgnoreCase))
                .count();
        if (sharing == 0 || sharing != columns.size() - 1) {
            return name;
        }
        return joins.stream().anyMatch(join -> join.getJoinType().generatesNullsOnLeft())
                ? SqlStdOperatorTable.COALESCE.rewriteCall(
                        this, SqlStdOperatorTable.COALESCE.createCall(name.getParserPosition(), columns))
                : columns.get(0);
    }

    private static List<SqlJoin> joinsOf(@Nullable SqlNode from) {
        List<SqlJoin> joins = new ArrayList<>();
        if (from instanceof SqlJoin join) {
            joins.add(join);
            joins.addAll(joinsOf(join.getLeft()));
            joins.addAll(joinsOf(join.getRight()));
        }
        return joins;
    }

    /** The name, qualified by each table of the FROM clause that has such a column. */
    private List<SqlNode> columnsCalled(SqlIdentifier name, SqlSelect select) {
        SelectScope scope = requireNonNull(getRawSelectScope(select));
        Set<String> tables = scope.findQualifyingTableNames(
                        name.getSimple(), name, getCatalogReader().nameMatcher())
                .keySet();
        List<SqlMoniker> inOrder = new ArrayList<>();
        scope.findAliases(inOrder);
        return inOrder.stream()
                .map(table -> table.getFullyQualifiedNames().get(0))
                .filter(tables::contains)
                .distinct()
                .<SqlNode>map(table -> new SqlIdentifier(List.of(table, name.getSimple()), name.getParserPosition()))
                .toList();
    }

    /** Replaces the unqualified names in an expression, but for those in its subqueries. */
    private static SqlNode replaceNames(SqlNode expression, Function<SqlIdentifier, SqlNode> replacement) {
        return requireNonNull(expression.accept(new SqlShuttle() {
            @Override
            public SqlNode visit(SqlIdentifier name) {
                return name.isSimple() ? replacement.apply(name) : name;
            }

            @Override
            public @Nullable SqlNode visit(SqlCall call) {
                if (call.getKind() == SqlKind.AS) {
                    call.setOperand(0, call.operand(0).accept(this));
                    return call;
                }
                return call.isA(SqlKind.QUERY) || call.getKind() == SqlKind.SCALAR_QUERY ? call : super.visit(call);
            }
        }));
    }

    private static boolean isRenamed(SqlSelect select, String name) {
        return select.getSelectList().stream()
                .anyMatch(item -> item.getKind() == SqlKind.AS && name.equalsIgnoreCase(SqlValidatorUtil.alias(item)));
    }

    private static boolean isName(SqlNode key) {
        return switch (key.getKind()) {
            case DESCENDING, NULLS_FIRST, NULLS_LAST -> isName(((SqlCall) key).operand(0));
            default -> key instanceof SqlIdentifier;
        };
    }
}
