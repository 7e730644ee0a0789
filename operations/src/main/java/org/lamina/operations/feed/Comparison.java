package org.lamina.operations.feed;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import org.lamina.model.table.Column;
import org.lamina.model.table.Table;
import org.lamina.operations.run.Words;

/** How a table's stored rows stand against its source. */
public final class Comparison {
    /** The periods from the first to the last. */
    record Stretch(long first, long last) {
        static Stretch of(YearMonth month) {
            return new Stretch(month.atDay(1).toEpochDay(), month.atEndOfMonth().toEpochDay());
        }
    }

    private final Table table;
    private final Timeline timeline;
    private final Tallies stored;
    private final Tallies source;
    private final NavigableSet<Long> purged;
    private final NavigableSet<Long> periods;
    private final NavigableSet<Long> differing = new TreeSet<>();
    private final List<String> remarks = new ArrayList<>();

    Comparison(Table table, Timeline timeline, Tallies stored, Tallies source, NavigableSet<Long> purged) {
        this.table = table;
        this.timeline = timeline;
        this.stored = stored;
        this.source = source;
        this.purged = purged;
        this.periods = stored.periods();
        periods.addAll(source.periods());
        periods.stream()
                .filter(period -> isCompared(period) && !stored.get(period).matches(source.get(period)))
                .forEach(differing::add);
        remarkPurged(purged);
    }

    public boolean differs() {
        return !differing.isEmpty();
    }

    /** A line for each month that differs. */
    public List<String> differences() {
        Map<Optional<YearMonth>, List<Long>> months = periods.stream()
                .filter(period -> isCompared(period))
                .collect(Collectors.groupingBy(timeline::month, LinkedHashMap::new, Collectors.toList()));
        List<String> lines = new ArrayList<>();
        months.forEach((month, inMonth) -> {
            if (inMonth.stream().anyMatch(differing::contains)) {
                lines.add(describe(month, inMonth));
            }
        });
        return lines;
    }

    /** What is worth knowing and is no fault, such as what the source has purged. */
    public List<String> remarks() {
        return List.copyOf(remarks);
    }

    void remark(String text) {
        remarks.add(table.name() + ": " + text);
    }

    void remarkPurged(NavigableSet<Long> gone) {
        if (!gone.isEmpty()) {
            remark("the source has purged rows " + timeline.describe(gone)
                    + ". They are kept; to remove them, run verify" + " --source --repair --drop-purged.");
        }
    }

    Timeline timeline() {
        return timeline;
    }

    NavigableSet<Long> differing() {
        return differing;
    }

    NavigableSet<Long> purged() {
        return purged;
    }

    long rowsInSource(Stretch stretch) {
        return rows(source, List.copyOf(periods.subSet(stretch.first(), true, stretch.last(), true)));
    }

    /** Covers the periods that differ. */
    List<Stretch> differingStretches() {
        return stretches(differing::contains);
    }

    /** Covers every period that is neither purged nor archived. */
    List<Stretch> unpurgedStretches() {
        return stretches(period -> isCompared(period));
    }

    /** A stretch holds no purged or archived period. It bridges others within a month, which is then rewritten only once. */
    private List<Stretch> stretches(LongPredicate wanted) {
        List<Stretch> stretches = new ArrayList<>();
        for (long period : periods) {
            if (wanted.test(period)) {
                int end = stretches.size() - 1;
                if (end >= 0 && joins(stretches.get(end).last(), period)) {
                    stretches.set(end, new Stretch(stretches.get(end).first(), period));
                } else {
                    stretches.add(new Stretch(period, period));
                }
            }
        }
        return stretches;
    }

    private boolean isCompared(long period) {
        return !purged.contains(period) && timeline.archivedMonth(period).isEmpty();
    }

    private boolean joins(long earlier, long later) {
        NavigableSet<Long> between = periods.subSet(earlier, false, later, false);
        return earlier != Timeline.NONE
                && (between.isEmpty() || timeline.month(earlier).equals(timeline.month(later)))
                && between.stream().allMatch(this::isCompared);
    }

    private String describe(Optional<YearMonth> month, List<Long> inMonth) {
        List<String> facts = new ArrayList<>();
        facts.add(String.format(
                Locale.ROOT,
                "%s here and %,d in the source",
                Words.count(rows(stored, inMonth), "row"),
                rows(source, inMonth)));
        for (int index = 0; index < table.columns().size(); index++) {
            Column column = table.columns().get(index);
            BigDecimal here = sum(stored, inMonth, index);
            BigDecimal there = sum(source, inMonth, index);
            if (isAmount(column) && here.compareTo(there) != 0) {
                facts.add(column.name() + " sums to " + here.toPlainString() + " here and " + there.toPlainString()
                        + " in the source");
            }
        }
        SortedSet<Long> wrong = new TreeSet<>(differing);
        wrong.retainAll(new HashSet<>(inMonth));
        return table.name() + month.map(known -> " " + known).orElse("") + ": " + String.join("; ", facts)
                + ". The rows " + timeline.describe(wrong) + " differ.";
    }

    private boolean isAmount(Column column) {
        return column.type().isExact()
                && !table.key().contains(column.name())
                && table.reference(column.name()).isEmpty();
    }

    private static long rows(Tallies side, List<Long> inMonth) {
        return inMonth.stream().mapToLong(period -> side.get(period).rows()).sum();
    }

    private BigDecimal sum(Tallies side, List<Long> inMonth, int column) {
        BigInteger unscaled =
                inMonth.stream().map(period -> side.get(period).sum(column)).reduce(BigInteger.ZERO, BigInteger::add);
        return new BigDecimal(unscaled, table.columns().get(column).type().scale());
    }
}
