package org.lamina.mdx.eval;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Streams;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lamina.mdx.space.Added;
import org.lamina.mdx.space.Filter;
import org.lamina.mdx.space.ProductSearch;
import org.lamina.mdx.space.Space;
import org.lamina.mdx.space.Subcube;
import org.lamina.mdx.space.Tree;
import org.lamina.mdx.space.TreeLevel;
import org.lamina.mdx.space.TupleList;
import org.lamina.model.cube.Measure;
import org.lamina.model.expression.Aggregator;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Kind;
import org.lamina.semantic.Cells;
import org.lamina.semantic.Grouping;
import org.lamina.semantic.Restriction;
import org.lamina.semantic.RowGroups;

/** Fetches stored measures for whole blocks, and keeps them for the rest of the statement. */
public final class FactCache {
    private static final int MAX_FETCHES_PER_GRAIN = 16;
    private static final long MAX_KEPT_ROWS = 10_000_000;

    /** A grain that has been fetched this often is being read piecemeal, so the next fetch takes whole levels. */
    private static final int FETCHES_BEFORE_WIDENING = 2;

    private static final double MAX_WIDENED_CELLS = 4_000_000;

    /** What one engine query groups and filters by. */
    private record Grain(List<TreeLevel> levels, List<Filter> filters) {}

    /** The answer for some members of each level of a grain. */
    private record Fetch(List<Measure.Stored> measures, List<BitSet> members, Cells cells) {}

    private final Space space;
    private final Subcube subcube;
    private final Set<Measure.Stored> named = new LinkedHashSet<>();
    private final Map<Grain, Deque<Fetch>> fetches = new HashMap<>();
    private long keptRows;
    private boolean hasFailed;

    FactCache(Space space, Subcube subcube) {
        this.space = space;
        this.subcube = subcube;
    }

    /** Notes a measure that the statement names, so that it can be fetched along with others. */
    public void expect(Measure.Stored measure) {
        named.add(measure);
    }

    public Set<Measure.Stored> named() {
        return Collections.unmodifiableSet(named);
    }

    /** Whether the last engine query ended in an error, which is then the statement's and not one cell's. */
    public boolean hasFailed() {
        return hasFailed;
    }

    /** What limits the facts of a cell beside its stored members: compound members, visual totals and subselects. */
    public List<Filter> filters(int[] members) {
        List<Filter> filters = new ArrayList<>();
        Set<Tree> visual = space.trees().stream()
                .filter(tree -> Tree.isVisual(members[tree.index()]))
                .collect(Collectors.toCollection(HashSet::new));
        for (Added.Compound compound : Compounds.in(space, members)) {
            TupleList tuples = compound.tuples();
            Tree first = tuples.trees().get(0);
            if (first.added(members[first.index()]) instanceof Added.VisualTotal total && total.twin() >= 0) {
                filters.add(Filter.at(TupleList.of(first, total.twin())));
                filters.add(Filter.within(tuples));
            } else {
                filters.add(Filter.at(tuples));
            }
            for (int position = 0; position < tuples.arity(); position++) {
                if (tuples.size() > 0 && Tree.isVisual(tuples.member(position, 0))) {
                    visual.add(tuples.trees().get(position));
                }
            }
        }
        for (TupleList selection : subcube.selections()) {
            List<Tree> trees =
                    selection.trees().stream().filter(visual::contains).toList();
            if (!trees.isEmpty()) {
                filters.add(Filter.within(selection.project(trees)));
            }
        }
        return filters;
    }

    /** The cells of a block of one shape, whose members are stored or compound. */
    Scalars read(Block block, Set<Added.Stored> companions) {
        int[] members = block.row(0);
        Added.Stored measure = (Added.Stored) requireNonNull(space.measures().added(members[0]));
        Grain grain = grain(members);
        List<Tree> trees = grain.levels().stream().map(TreeLevel::tree).toList();
        int[][] columns = new TupleList(
                        trees,
                        trees.stream().map(tree -> block.column(tree.index())).toArray(int[][]::new),
                        block.size())
                .plainColumns();
        int[] missing = missingFromLatest(grain, columns, measure.measure());
        if (missing.length == 0 || missing.length == block.size()) {
            return values(fetch(grain, columns, measure, companions), measure, columns, block.size());
        }
        Scalars values = values(earlier(grain, measure.measure()).get(0), measure, columns, block.size());
        int[][] rest = Arrays.stream(columns)
                .map(column -> RowGroups.gather(column, missing))
                .toArray(int[][]::new);
        values.scatter(missing, values(fetch(grain, rest, measure, companions), measure, rest, missing.length));
        return values;
    }

    /** The rows that the last fetch of a grain did not ask for, as the days before a moving average's first. */
    private int[] missingFromLatest(Grain grain, int[][] columns, Measure.Stored measure) {
        List<Fetch> earlier = earlier(grain, measure);
        BitSet missing = new BitSet();
        for (int level = 0; level < columns.length && !earlier.isEmpty(); level++) {
            BitSet fetched = earlier.get(0).members().get(level);
            for (int row = 0; row < columns[level].length; row++) {
                if (!fetched.get(columns[level][row])) {
                    missing.set(row);
                }
            }
        }
        return missing.stream().toArray();
    }

    /** The latest first. */
    private List<Fetch> earlier(Grain grain, Measure.Stored measure) {
        return fetches.getOrDefault(grain, new ArrayDeque<>()).stream()
                .filter(fetch -> fetch.measures().contains(measure))
                .toList();
    }

    private static Scalars values(Fetch fetch, Added.Stored measure, int[][] columns, int size) {
        Cells cells = fetch.cells();
        int index = fetch.measures().indexOf(measure.measure());
        DataType type = measure.measure().type();
        Scalars values = new Scalars(size);
        for (int row = 0; row < size; row++) {
            int found = cells.find(columns, row);
            if (found >= 0 && measure.marksFacts()) {
                values.setWhole(row, 1);
            } else if (found >= 0 && !cells.isNull(index, found)) {
                if (type.kind() == Kind.DOUBLE) {
                    values.setNumber(row, cells.number(index, found));
                } else if (!type.isExact() || !values.setExact(row, cells.number(index, found), type)) {
                    values.set(row, cells.value(index, found));
                }
            }
        }
        return values;
    }

    /** At least the combinations with facts among the given members of the trees that a probe searches. */
    ProductSearch.Table combinations(Probe probe, Map<Tree, int[]> searched) {
        int[] members = probe.members();
        Grain grain = grain(members);
        List<Tree> trees = grain.levels().stream().map(TreeLevel::tree).toList();
        int[][] columns = trees.stream()
                .map(tree ->
                        probe.isSearched(tree) ? requireNonNull(searched.get(tree)) : new int[] {members[tree.index()]})
                .toArray(int[][]::new);
        Arrays.setAll(
                columns, level -> TupleList.of(trees.get(level), columns[level]).plainColumns()[0]);
        Added.Stored measure = (Added.Stored) requireNonNull(space.measures().added(members[0]));
        Cells cells = fetch(grain, columns, measure, Set.of()).cells();
        Map<Tree, int[]> found = new LinkedHashMap<>();
        for (int level = 0; level < trees.size(); level++) {
            if (probe.isSearched(trees.get(level))) {
                found.put(trees.get(level), cells.members(level));
            }
        }
        return new ProductSearch.Table(found, cells.size());
    }

    private Grain grain(int[] members) {
        List<TreeLevel> levels = new ArrayList<>();
        for (Tree tree : space.trees()) {
            int member = members[tree.index()];
            if (member >= 0 && !tree.isAll(member)) {
                levels.add(tree.levelOf(member));
            }
        }
        return new Grain(levels, filters(members));
    }

    private Fetch fetch(Grain grain, int[][] columns, Added.Stored measure, Set<Added.Stored> companions) {
        List<BitSet> wanted = new ArrayList<>();
        for (int[] column : columns) {
            BitSet members = new BitSet();
            for (int member : column) {
                members.set(member);
            }
            wanted.add(members);
        }
        if (keptRows > MAX_KEPT_ROWS) {
            fetches.clear();
            keptRows = 0;
        }
        Deque<Fetch> earlier = fetches.computeIfAbsent(grain, _ -> new ArrayDeque<>());
        List<Fetch> ofMeasure = earlier(grain, measure.measure());
        for (Fetch fetch : ofMeasure) {
            if (IntStream.range(0, columns.length)
                    .allMatch(level -> covers(fetch.members().get(level), wanted.get(level)))) {
                return fetch;
            }
        }
        Fetch fetch = run(
                grain,
                ofMeasure.size() < FETCHES_BEFORE_WIDENING ? wanted : widen(grain, wanted, ofMeasure.get(0)),
                measuresWith(measure.measure(), companions));
        earlier.addFirst(fetch);
        keptRows += fetch.cells().size();
        if (earlier.size() > MAX_FETCHES_PER_GRAIN) {
            keptRows -= earlier.removeLast().cells().size();
        }
        return fetch;
    }

    private Fetch run(Grain grain, List<BitSet> members, List<Measure.Stored> measures) {
        List<Grouping> groupings = new ArrayList<>();
        for (int i = 0; i < members.size(); i++) {
            TreeLevel level = grain.levels().get(i);
            BitSet some = members.get(i);
            boolean whole = some.cardinality() == level.members().length
                    && some.length() <= level.tree().stored().size();
            groupings.add(new Grouping(
                    level.view().orElseThrow(), whole ? null : some.stream().toArray()));
        }
        List<Restriction> restrictions =
                grain.filters().stream().map(Filter::restriction).toList();
        hasFailed = true;
        Cells cells = space.cube().cells(measures, groupings, restrictions);
        hasFailed = false;
        return new Fetch(measures, members, cells);
    }

    /** A measure of the same facts costs little more, unless it is a distinct count that may not be needed here. */
    private List<Measure.Stored> measuresWith(Measure.Stored measure, Set<Added.Stored> companions) {
        Stream<Measure.Stored> cheap =
                named.stream().filter(each -> each.aggregation().aggregator() != Aggregator.DISTINCT_COUNT);
        return Streams.concat(Stream.of(measure), companions.stream().map(Added.Stored::measure), cheap)
                .filter(each -> each.cube().equals(measure.cube()))
                .distinct()
                .toList();
    }

    /** Takes whole the levels whose members keep changing, as far as the result stays small. */
    private static List<BitSet> widen(Grain grain, List<BitSet> wanted, Fetch last) {
        List<BitSet> wider = new ArrayList<>();
        double cells = 1;
        for (int i = 0; i < wanted.size(); i++) {
            BitSet members = last.members().get(i);
            if (!covers(members, wanted.get(i))) {
                TreeLevel level = grain.levels().get(i);
                BitSet whole = (BitSet) wanted.get(i).clone();
                Arrays.stream(level.members()).forEach(whole::set);
                members = whole;
            }
            wider.add(members);
            cells *= members.cardinality();
        }
        return cells > MAX_WIDENED_CELLS ? wanted : wider;
    }

    private static boolean covers(BitSet fetched, BitSet wanted) {
        BitSet missing = (BitSet) wanted.clone();
        missing.andNot(fetched);
        return missing.isEmpty();
    }
}
