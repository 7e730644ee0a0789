package org.lamina.sql.parse;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.config.NullCollation;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.metadata.MetadataHandler;
import org.apache.calcite.rel.metadata.MetadataHandlerProvider;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.parser.babel.SqlBabelParserImpl;
import org.apache.calcite.sql.type.SqlTypeCoercionRule;
import org.apache.calcite.sql.validate.SqlConformance;
import org.apache.calcite.sql.validate.SqlConformanceEnum;
import org.apache.calcite.sql.validate.SqlDelegatingConformance;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.lamina.model.error.LaminaException;
import org.lamina.model.type.DataType;
import org.lamina.sql.catalog.SqlCatalog;
import org.lamina.sql.dialect.Operators;
import org.lamina.sql.dialect.SqlTypes;
import org.lamina.sql.dialect.UnfoldingRexBuilder;

/** Calcite's parser, validator and converter, set up once for a catalog. Any number of threads may use it. */
public final class Frontend {
    private static final int LONGEST_NAME = 1024;
    private static final Set<String> CHANGES =
            Set.of("ALTER", "COPY", "CREATE", "DELETE", "DROP", "INSERT", "TRUNCATE", "UPDATE");

    private static final SqlConformance CONFORMANCE = new SqlDelegatingConformance(SqlConformanceEnum.LENIENT) {
        // A column that is neither grouped nor aggregated is a mistake, not an arbitrary value.
        @Override
        public boolean isNonStrictGroupBy() {
            return false;
        }
    };

    /** The Babel parser reserves few words, so a column may be called year, month or value. */
    private static final SqlParser.Config PARSER = SqlParser.config()
            .withParserFactory(SqlBabelParserImpl.FACTORY)
            .withUnquotedCasing(Casing.UNCHANGED)
            .withCaseSensitive(false)
            .withIdentifierMaxLength(LONGEST_NAME)
            .withConformance(CONFORMANCE);

    private static final SqlValidator.Config VALIDATOR = SqlValidator.Config.DEFAULT
            .withConformance(CONFORMANCE)
            .withIdentifierExpansion(true)
            .withTypeCoercionRules(SqlTypeCoercionRule.lenientInstance())
            .withTypeCoercionFactory(Coercion::new)
            .withDefaultNullCollation(NullCollation.LAST);

    /** A literal translation: Calcite's simplifications follow its own arithmetic, and cost time. */
    private static final SqlToRelConverter.Config CONVERTER = SqlToRelConverter.config()
            .withExpand(false)
            .withInSubQueryThreshold(Integer.MAX_VALUE)
            .withRemoveSortInSubQuery(false)
            .withRelBuilderConfigTransform(builder -> builder.withSimplify(false)
                    .withSimplifyValues(false)
                    .withSimplifyLimit(false)
                    .withBloat(-1)
                    .withPushJoinCondition(false)
                    .withPruneInputOfAggregate(false)
                    .withAggregateUnique(true));

    /** A cube's view is a table to Calcite. */
    private static final RelOptTable.ViewExpander NO_VIEWS = (_, view, _, _) -> {
        throw new IllegalStateException("Calcite asked to expand " + view);
    };

    private final SqlCatalog catalog;
    private final CalciteCatalogReader reader;
    private final SqlOperatorTable operators = new Operators();

    public Frontend(SqlCatalog catalog) {
        this.catalog = catalog;
        this.reader = CatalogSchemas.reader(catalog);
    }

    public static SqlNode parseExpression(String sql) {
        Spellings spellings = new Spellings(sql);
        return spellings.apply(Mistakes.parsing(
                sql, () -> SqlParser.create(spellings.text(), PARSER).parseExpression()));
    }

    public static SqlNode parse(String sql) {
        Tokens tokens = new Tokens(sql);
        if (tokens.next() == Tokens.Type.END) {
            throw Mistakes.invalid("The statement is empty.");
        }
        if (CHANGES.contains(tokens.text().toUpperCase(Locale.ROOT))) {
            throw readOnly();
        }
        Spellings spellings = new Spellings(sql);
        List<SqlNode> statements = Mistakes.parsing(
                sql, () -> SqlParser.create(spellings.text(), PARSER).parseStmtList());
        if (statements.size() != 1) {
            throw Mistakes.invalid("Send one statement at a time, not " + statements.size() + ".");
        }
        if (!statements.get(0).isA(SqlKind.QUERY)) {
            throw readOnly();
        }
        return requireNonNull(spellings.apply(statements.get(0)).accept(new WrittenDigits()));
    }

    public static boolean isReserved(String word) {
        return SqlParser.create("", PARSER).getMetadata().isReservedWord(word.toUpperCase(Locale.ROOT));
    }

    public SqlCatalog catalog() {
        return catalog;
    }

    /** Compiles one query, whose parameters the typing prepares. */
    CompiledStatement compile(String sql, ParameterTyping typing) {
        String whole = MissingFrom.supply(sql);
        return compile(typing.apply(parse(whole)), whole);
    }

    /** Compiles a query that was parsed from the given text. */
    public CompiledStatement compile(SqlNode query, String sql) {
        return Mistakes.validating(sql, catalog, operators, () -> {
            SqlValidator validator = new Validator(operators, reader, VALIDATOR);
            SqlNode valid = validator.validate(query);
            List<DataType> parameters = validator.getParameterRowType(valid).getFieldList().stream()
                    .map(field -> Objects.requireNonNullElse(SqlTypes.find(field.getType()), DataType.TEXT))
                    .toList();
            RelRoot root = new SqlToRelConverter(
                            NO_VIEWS, validator, reader, cluster(), Operators::convertlet, CONVERTER)
                    .convertQuery(valid, false, true);
            RelNode tree = root.project();
            return new CompiledStatement(tree, ResultColumns.of(root, tree, valid, sql), parameters);
        });
    }

    private static LaminaException readOnly() {
        return Mistakes.invalid("Lamina's SQL is read-only: only queries and EXPLAIN can run.");
    }

    private static RelOptCluster cluster() {
        RelOptCluster cluster =
                RelOptCluster.create(new HepPlanner(HepProgram.builder().build()), new UnfoldingRexBuilder());
        cluster.setMetadataQuerySupplier(() -> new RelMetadataQuery(new NoMetadata()));
        return cluster;
    }

    /** Answers "unknown" to every question about a tree. Calcite's own handlers take seconds to generate. */
    private static final class NoMetadata implements MetadataHandlerProvider {
        @Override
        public <H extends MetadataHandler<?>> H handler(Class<H> type) {
            return type.cast(Proxy.newProxyInstance(
                    type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> null));
        }
    }
}
