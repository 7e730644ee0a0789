package org.lamina.mdx.space;

import com.google.common.collect.Lists;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.lamina.semantic.RowGroups;

/**
 * Finds the tuples of a cross join that some table of combinations has, in time proportional to that table. The factors
 * are split by the shape of their members, and each way to combine shapes asks for its own tables.
 */
public final class ProductSearch {
    private static final int MAX_SHAPES = 100_000;

    /** Combinations of stored members. Trees that it lacks may have any member. */
    public record Table(Map<Tree, int[]> columns, int size) {}

    /** Where the tuples of one shape may be. */
    public interface Source {
        /**
         * Empty if all of them may be.
         *
         * @param parts of each factor and then each witness, the tuples that have the shape
         */
        Optional<List<Table>> tables(List<TupleList> parts);
    }

    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Part(int[] rows, TupleList tuples) {}

    private final int factorCount;
    private final List<List<Part>> parts;
    private final IntArrayList[] found;

    /** Witnesses take part in the search as factors do, but are left out of what it finds. */
    public ProductSearch(List<TupleList> factors, List<TupleList> witnesses) {
        factorCount = factors.size();
        parts = Stream.concat(factors.stream(), witnesses.stream())
                .map(ProductSearch::split)
                .toList();
        found = Stream.generate(IntArrayList::new).limit(factorCount).toArray(IntArrayList[]::new);
    }

    /** For each factor, its row in each tuple found, in the order of the cross join. Empty if there may be more than {@code most}. */
    public Optional<int[][]> run(Source source, double most) {
        if (parts.stream().mapToDouble(List::size).reduce(1, (one, other) -> one * other) > MAX_SHAPES) {
            return Optional.empty();
        }
        for (List<Part> shape : Lists.cartesianProduct(parts)) {
            Optional<List<Table>> tables =
                    source.tables(shape.stream().map(Part::tuples).toList());
            List<Part> factors = shape.subList(0, factorCount);
            boolean fits = tables.isPresent()
                    ? tables.get().stream()
                            .allMatch(
                                    table -> (most >= Tuples.MAX_SIZE || table.size() <= most) && join(factors, table))
                    : emit(factors.stream().map(Part::rows).toArray(int[][]::new));
            if (!fits || found[0].size() > most) {
                return Optional.empty();
            }
        }
        return Optional.of(sorted());
    }

    private static List<Part> split(TupleList factor) {
        return Arrays.stream(factor.shapes().rowsByGroup())
                .map(rows -> new Part(rows, rows.length == factor.size() ? factor : factor.select(rows)))
                .toList();
    }

    private boolean join(List<Part> factors, Table table) {
        Matcher[] matchers =
                factors.stream().map(part -> new Matcher(part, table)).toArray(Matcher[]::new);
        int[][] keys = Arrays.stream(matchers)
                .flatMap(matcher -> Arrays.stream(matcher.keys))
                .toArray(int[][]::new);
        RowGroups distinct = new RowGroups(keys, table.size());
        int[][] matches = new int[factorCount][];
        for (int group = 0; group < distinct.count(); group++) {
            for (int factor = 0; factor < factorCount; factor++) {
                matches[factor] = matchers[factor].rowsOf(distinct.firstRow(group));
            }
            if (!emit(matches)) {
                return false;
            }
        }
        return true;
    }

    /** Adds the cross join of some rows of each factor. */
    private boolean emit(int[][] rows) {
        double count = 1;
        for (int[] some : rows) {
            count *= some.length;
        }
        if (found[0].size() + count > Tuples.MAX_SIZE) {
            return false;
        }
        for (int tuple = 0; tuple < count; tuple++) {
            int rest = tuple;
            for (int factor = factorCount - 1; factor >= 0; factor--) {
                found[factor].add(rows[factor][rest % rows[factor].length]);
                rest /= rows[factor].length;
            }
        }
        return true;
    }

    private int[][] sorted() {
        int[][] rows = Arrays.stream(found).map(IntArrayList::toIntArray).toArray(int[][]::new);
        IntArrays.radixSort(rows);
        int kept = 0;
        for (int tuple = 0; tuple < rows[0].length; tuple++) {
            boolean differs = kept == 0;
            for (int[] column : rows) {
                differs = differs || column[tuple] != column[kept - 1];
                column[kept] = column[tuple];
            }
            kept += differs ? 1 : 0;
        }
        for (int factor = 0; factor < factorCount; factor++) {
            rows[factor] = Arrays.copyOf(rows[factor], kept);
        }
        return rows;
    }

    /** Looks up the rows of one factor that agree with a row of a table. */
    private static final class Matcher {
        private final int[][] keys;
        private final RowGroups groups;
        private final int[] rows;
        /** Empty while no two rows agree, as in a whole level. */
        private final int[][] rowsByGroup;

        Matcher(Part part, Table table) {
            List<Tree> shared = part.tuples().trees().stream()
                    .filter(table.columns()::containsKey)
                    .toList();
            keys = shared.stream().map(table.columns()::get).toArray(int[][]::new);
            groups = new RowGroups(part.tuples().project(shared).plainColumns(), part.rows().length);
            rows = part.rows();
            rowsByGroup = groups.count() == rows.length ? new int[0][] : groups.rowsByGroup();
            Arrays.setAll(rowsByGroup, group -> RowGroups.gather(rows, rowsByGroup[group]));
        }

        int[] rowsOf(int tableRow) {
            int group = groups.find(keys, tableRow);
            if (group < 0) {
                return IntArrays.EMPTY_ARRAY;
            }
            return rowsByGroup.length == 0 ? new int[] {rows[group]} : rowsByGroup[group];
        }
    }
}
