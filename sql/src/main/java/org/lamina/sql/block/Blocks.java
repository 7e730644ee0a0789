package org.lamina.sql.block;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.AsofJoin;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Match;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.RepeatUnion;
import org.apache.calcite.rel.core.Sample;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Uncollect;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;
import org.lamina.model.type.DataType;
import org.lamina.sql.dialect.Constants;
import org.lamina.sql.function.RexTerms;
import org.lamina.sql.function.Session;
import org.lamina.sql.parse.CatalogSchemas;
import org.lamina.sql.parse.Mistakes;
import org.lamina.sql.term.Conditions;
import org.lamina.sql.term.Evaluators;
import org.lamina.sql.term.Term;
import org.lamina.sql.term.Terms;

/** Turns Calcite's relational algebra into blocks. */
public final class Blocks implements RexTerms.Surroundings {
    private final Execution execution;
    private final Subqueries subqueries;
    private final Map<CorrelationId, List<Term>> outerRows;

    /** For each recursive query that is under way, by its name, the rows of its last round. */
    private final Map<List<String>, List<@Nullable Object[]>> rounds;

    private Blocks(
            Execution execution,
            Subqueries subqueries,
            Map<CorrelationId, List<Term>> outerRows,
            Map<List<String>, List<@Nullable Object[]>> rounds) {
        this.rounds = rounds;
        this.execution = execution;
        this.subqueries = subqueries;
        this.outerRows = outerRows;
    }

    /** Runs the subqueries that depend on no row, and uses their results as constants. */
    public static Block of(RelNode tree, Execution execution) {
        return new Blocks(execution, new Subqueries(execution), Map.of(), Map.of()).of(tree);
    }

    /** A number of rows, as LIMIT, OFFSET and a frame take it. */
    static long count(Term term) {
        if (Terms.valueOf(Terms.like(term, DataType.BIGINT)) instanceof Long count && count >= 0) {
            return count;
        }
        throw Mistakes.invalid("A number of rows must be a constant that is not negative, but is " + term + ".");
    }

    Block of(RelNode node) {
        if (node instanceof TableScan scan) {
            List<String> name = scan.getTable().getQualifiedName();
            List<@Nullable Object[]> round = rounds.get(name);
            return round != null
                    ? listed(name.getLast(), scan.getRowType(), round)
                    : new Scans(execution).of(CatalogSchemas.tableOf(scan));
        }
        if (node instanceof RepeatUnion union) {
            return new Recursion(this, execution).of(union);
        }
        if (node instanceof Correlate join) {
            return new Lateral(this, execution).of(join);
        }
        if (node instanceof Filter filter) {
            Block input = of(filter.getInput());
            return input.where(Conditions.required(terms(input.outputs()).of(filter.getCondition())));
        }
        if (node instanceof Project project) {
            return project(project, of(project.getInput()));
        }
        if (node instanceof AsofJoin join) {
            return new NearestJoin(this, execution).of(join);
        }
        if (node instanceof Uncollect unnest) {
            return new Unnesting(this).of(unnest);
        }
        if (node instanceof Sample sample) {
            Block input = of(sample.getInput());
            return sealed(input.where(List.of(Sampling.condition(sample.getSamplingParameters(), input.outputs()))));
        }
        if (node instanceof Join join) {
            return join(join, of(join.getLeft()), of(join.getRight()));
        }
        if (node instanceof Aggregate aggregate) {
            return aggregate(aggregate, of(aggregate.getInput()), List.of());
        }
        if (node instanceof Sort sort) {
            return sort(sort, of(sort.getInput()));
        }
        if (node instanceof SetOp operation) {
            return combine(operation);
        }
        if (node instanceof Values values) {
            return values(values);
        }
        throw Mistakes.unsupported(
                node instanceof Match ? "MATCH_RECOGNIZE" : "this kind of FROM clause (" + node.getRelTypeName() + ")");
    }

    RexTerms terms(List<Term> inputs) {
        return new RexTerms(inputs, this);
    }

    /** For a subquery that reads the given row of the query around it. */
    Blocks within(CorrelationId variable, List<Term> row) {
        Map<CorrelationId, List<Term>> rows = new HashMap<>(outerRows);
        rows.put(variable, row);
        return new Blocks(execution, subqueries, rows, rounds);
    }

    /** For the next round of a recursive query, whose subqueries may read it too and so run anew. */
    Blocks reading(RelOptTable recursive, List<@Nullable Object[]> rows) {
        Map<List<String>, List<@Nullable Object[]>> all = new HashMap<>(rounds);
        all.put(recursive.getQualifiedName(), rows);
        return new Blocks(execution, new Subqueries(execution), outerRows, all);
    }

    Block listed(String name, RelDataType type, List<@Nullable Object[]> rows) {
        int id = execution.newId();
        return Block.of(new Source.Listed(id, name, () -> Lists.transform(rows, Arrays::asList)), slots(id, type));
    }

    boolean knows(CorrelationId variable) {
        return outerRows.containsKey(variable);
    }

    @Override
    public Term resolve(RexNode node, RexTerms terms) {
        if (node instanceof RexDynamicParam parameter) {
            Object value = execution.parameter(parameter.getIndex());
            return value == null ? Terms.nothing(DataType.TEXT) : new Term.Constant(value, Constants.typeOf(value));
        }
        if (node instanceof RexSubQuery subquery) {
            return subqueries.term(subquery, terms, this);
        }
        if (node instanceof RexFieldAccess access
                && access.getReferenceExpr() instanceof RexCorrelVariable variable
                && knows(variable.id)) {
            return requireNonNull(outerRows.get(variable.id))
                    .get(access.getField().getIndex());
        }
        throw Mistakes.unsupported("the expression " + node);
    }

    @Override
    public Session session() {
        return execution.session();
    }

    @Override
    public LocalDateTime now() {
        return execution.now();
    }

    /** The aggregate of a block. Further keys divide its groups, and follow its own outputs. */
    Block aggregate(Aggregate aggregate, Block input, List<Term> furtherKeys) {
        List<Term> inputs = input.outputs();
        List<Integer> keyFields = aggregate.getGroupSet().asList();
        List<Term> keys = Block.concat(keyFields.stream().map(inputs::get).toList(), furtherKeys);
        List<ImmutableBitSet> sets = aggregate.getGroupSets().stream()
                .map(set -> ImmutableBitSet.of(
                                set.asList().stream().map(keyFields::indexOf).toList())
                        .union(ImmutableBitSet.range(keyFields.size(), keys.size())))
                .toList();
        List<SetFunction> calls = aggregate.getAggCallList().stream()
                .filter(call -> !isGrouping(call))
                .map(call -> setFunction(call, inputs))
                .toList();
        Source.Grouped grouped = new Source.Grouped(execution.newId(), input, keys, sets, calls);
        List<Term> outputs = new ArrayList<>();
        IntStream.range(0, keyFields.size()).forEach(key -> outputs.add(grouped.keySlot(key)));
        int next = 0;
        for (AggregateCall call : aggregate.getAggCallList()) {
            Term value = isGrouping(call) ? grouping(call, aggregate, grouped.setSlot()) : grouped.callSlot(next++);
            outputs.add(Terms.like(value, RexTerms.typeOf(call.getType())));
        }
        IntStream.range(keyFields.size(), keys.size()).forEach(key -> outputs.add(grouped.keySlot(key)));
        return Block.of(grouped, outputs);
    }

    /** The block as one source, whose outputs are computed once for each row. */
    Block derived(Block input, List<SortKey> order, long offset, long fetch) {
        int id = execution.newId();
        return Block.of(new Source.Derived(id, input, order, offset, fetch), Terms.slots(id, input.outputs()));
    }

    Block distinct(Block input) {
        int id = execution.newId();
        return Block.of(new Source.Grouped(id, input, input.outputs(), List.of()), Terms.slots(id, input.outputs()));
    }

    private static boolean isGrouping(AggregateCall call) {
        return call.getAggregation().getKind() == SqlKind.GROUPING;
    }

    private static Term grouping(AggregateCall call, Aggregate aggregate, Term setNumber) {
        long[] absent = new long[aggregate.getGroupSets().size()];
        for (int field : call.getArgList()) {
            Arrays.setAll(
                    absent,
                    set -> absent[set] * 2 + (aggregate.getGroupSets().get(set).get(field) ? 0 : 1));
        }
        return absent.length == 1
                ? Terms.whole(absent[0])
                : Terms.computed(
                        "GROUPING", DataType.BIGINT, List.of(setNumber), set -> absent[((Long) set[0]).intValue()]);
    }

    private static SetFunction setFunction(AggregateCall call, List<Term> inputs) {
        if (call.distinctKeys != null) {
            throw Mistakes.unsupported("WITHIN DISTINCT");
        }
        return SetFunction.of(
                call.getAggregation(),
                call.isDistinct(),
                call.getArgList().stream().map(inputs::get).toList(),
                call.hasFilter() ? Conditions.all(Conditions.required(inputs.get(call.filterArg))) : Terms.TRUE,
                SortKey.of(call.getCollation(), inputs));
    }

    private Block project(Project project, Block input) {
        Block block = project.containsOver()
                ? new Windows(this, execution.newId(), input).project(project.getProjects())
                : input.select(terms(input.outputs()).of(project.getProjects()));
        return block.outputs().stream().allMatch(Terms::canRepeat) ? block : sealed(block);
    }

    private Block sort(Sort sort, Block input) {
        RexTerms constants = terms(List.of());
        return derived(
                input,
                SortKey.of(sort.getCollation(), input.outputs()),
                sort.offset == null ? 0 : count(constants.of(sort.offset)),
                sort.fetch == null ? Source.Derived.ALL : count(constants.of(sort.fetch)));
    }

    private Block join(Join join, Block left, Block right) {
        Function<List<Term>, List<Term>> on =
                row -> Conditions.required(terms(row).of(join.getCondition()));
        return switch (join.getJoinType()) {
            case INNER -> {
                Block both = left.times(right);
                yield both.where(on.apply(both.outputs()));
            }
            case LEFT -> leftJoin(left, right, optional -> on.apply(Block.concat(left.outputs(), optional)));
            case RIGHT -> {
                Block swapped = leftJoin(right, left, optional -> on.apply(Block.concat(optional, right.outputs())));
                List<Term> outputs = new ArrayList<>(swapped.outputs());
                Collections.rotate(outputs, left.outputs().size());
                yield swapped.select(outputs);
            }
            case FULL -> {
                Block both = sealed(left).times(sealed(right));
                int id = execution.newId();
                List<Term> columns = both.outputs();
                yield Block.of(
                        new Source.FullJoin(
                                id,
                                both.parts().get(0).source(),
                                both.parts().get(1).source(),
                                on.apply(columns),
                                columns),
                        Terms.slots(id, columns));
            }
            default -> throw Mistakes.unsupported("a " + join.getJoinType() + " join");
        };
    }

    private Block leftJoin(Block kept, Block unfolded, Function<List<Term>, List<Term>> on) {
        Block folded = execution.stars().map(stars -> stars.fold(unfolded)).orElse(unfolded);
        Optional<Block> star =
                execution.stars().flatMap(stars -> stars.foldLeft(kept, folded, on.apply(folded.outputs())));
        if (star.isPresent()) {
            return star.get();
        }
        // Only a field turns NULL by itself where its source has no row.
        boolean plain = folded.parts().size() == 1 && folded.outputs().stream().allMatch(Term.Field.class::isInstance);
        Block optional = plain ? folded : sealed(folded);
        List<Term> conditions = Block.concat(optional.conditions(), on.apply(optional.outputs()));
        Block.Part part = new Block.Part(optional.parts().get(0).source(), Optional.of(conditions));
        return kept.times(new Block(List.of(part), List.of(), optional.outputs()));
    }

    private Block combine(SetOp operation) {
        int id = execution.newId();
        List<Term> slots = slots(id, operation.getRowType());
        List<Block> inputs = new ArrayList<>();
        for (RelNode node : operation.getInputs()) {
            Block input = of(node);
            inputs.add(input.select(like(input.outputs(), slots)));
        }
        return Block.of(new Source.Combined(id, operation.kind, operation.all, inputs), slots);
    }

    private Block values(Values values) {
        int id = execution.newId();
        List<Term> slots = slots(id, values.getRowType());
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (List<RexLiteral> tuple : values.getTuples()) {
            List<Term> constants = like(terms(List.of()).of(tuple), slots);
            rows.add(Arrays.asList(Evaluators.row(constants, List.of()).apply(new Object[0])));
        }
        return Block.of(new Source.Listed(id, "VALUES", () -> rows), slots);
    }

    private Block sealed(Block block) {
        return derived(block, List.of(), 0, Source.Derived.ALL);
    }

    static List<Term> like(List<Term> values, List<Term> slots) {
        return Streams.zip(values.stream(), slots.stream(), (value, slot) -> Terms.like(value, slot.type()))
                .toList();
    }

    static List<Term> slots(int id, RelDataType row) {
        return row.getFieldList().stream()
                .<Term>map(
                        field -> new Term.Slot(id, field.getIndex(), field.getName(), RexTerms.typeOf(field.getType())))
                .toList();
    }
}
