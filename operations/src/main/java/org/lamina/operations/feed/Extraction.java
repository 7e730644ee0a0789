package org.lamina.operations.feed;

import com.google.common.math.LongMath;
import java.time.ZoneId;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.lamina.loader.request.LoadMode;
import org.lamina.loader.value.Converter;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.table.Watermark;
import org.lamina.model.type.DataType;
import org.lamina.operations.run.Change;
import org.lamina.store.file.StoredValues;

/**
 * Reads one table from its watermark to its source's end, a window at a time. Staging a window again gives the same
 * result, so any window can be retried and any run resumed.
 */
public final class Extraction {
    private final JdbcFeed feed;
    private final String table;
    private final boolean keyed;
    private final Axis axis;
    private final long lookback;
    private final long start;
    private final long limit;
    private final Survey survey;
    private final Optional<Reconciliation> reconciliation;
    private long[] cuts;

    /** Surveys the source. It goes on from the stored watermark, and {@code until} is the last one to read. */
    public Extraction(JdbcFeed feed, Optional<String> stored, Optional<String> until) {
        Watermark settings = Watermarks.of(feed.table()).orElseThrow();
        this.feed = feed;
        this.table = feed.table().name();
        this.keyed = !feed.table().key().isEmpty();
        this.axis = new Axis(feed);
        this.lookback = axis.units(settings.lookback());
        long mark = stored.map(axis::position).orElse(Axis.START);
        this.start = LongMath.saturatedSubtract(mark, lookback);
        this.limit = until.map(text -> limitAfter(text, axis, table)).orElse(Axis.END);
        this.survey = new Survey(feed, new Span(axis, start, limit, false), mark);
        this.cuts = survey.cuts().toLongArray();
        // Counts can agree only once everything has been read.
        this.reconciliation = until.isEmpty() && settings.reconciledDays() > 0
                ? Optional.of(new Reconciliation(feed, settings.reconciledDays(), !keyed && mark != Axis.START))
                : Optional.empty();
    }

    /** Makes tables whose watermarks are all times, or all one column of numbers, advance in step. */
    public static void align(List<Extraction> extractions) {
        extractions.stream()
                .collect(Collectors.groupingBy(each -> each.axis.isTemporal() ? "" : each.axis.column()))
                .values()
                .forEach(Extraction::shareCuts);
    }

    public int windows() {
        return cuts.length + 1;
    }

    /** Stages what this table has in one of a run's windows. The run's last window brings every table up to its end. */
    public void stage(int window, boolean last, Change change) {
        Optional<String> mark = Watermarks.read(change.transaction(), table);
        long next = window == 0 || cuts.length == 0 ? start : Math.max(start, cuts[Math.min(window, cuts.length) - 1]);
        if (window < cuts.length) {
            // Staying within the surveyed end keeps what the last window would read again within a later run's
            // look-back.
            read(new Span(axis, next, Math.min(limit, cuts[window]), false), survey.end(), mark, change);
        } else if (window == cuts.length) {
            // Rows may have committed late while the earlier windows were read.
            readToEnd(Math.min(next, LongMath.saturatedSubtract(survey.end(), lookback)), mark, change);
        } else if (last) {
            readToEnd(LongMath.saturatedSubtract(mark.map(axis::position).orElse(Axis.START), lookback), mark, change);
        }
        if (last) {
            reconciliation.ifPresent(counts -> counts.stage(change));
        }
    }

    /** A stray timestamp in the future does not become the watermark, or every later row would be passed over. */
    private void readToEnd(long first, Optional<String> mark, Change change) {
        read(
                new Span(axis, first, limit, true),
                axis.present(feed.run().services().store().clock()),
                mark,
                change);
    }

    private void read(Span wanted, long highestMark, Optional<String> mark, Change change) {
        if (wanted.first() >= wanted.limit()) {
            return;
        }
        Span span = keyed ? wanted : KeylessWindow.sparingPurged(feed, wanted, change);
        int index = feed.table().columnNames().indexOf(axis.column());
        Consumer<@Nullable Object[]> observer =
                reconciliation.map(counts -> counts.observer(change)).orElse(row -> {});
        long before = mark.map(axis::position).orElse(Axis.START);
        long[] reached = {before};
        Predicate<@Nullable Object[]> inside = row -> {
            Object value = row[index];
            long position = value == null ? StoredValues.NULL : axis.position(value);
            if (!span.contains(position)) {
                return false;
            }
            if (position <= highestMark) {
                reached[0] = Math.max(reached[0], position);
            }
            observer.accept(row);
            return true;
        };
        feed.load(span.selection(), inside, keyed ? LoadMode.Plain.UPSERT : span.replacing(), change);
        if (reached[0] > before) {
            Watermarks.write(change.transaction(), table, axis.text(reached[0]));
            change.window(table, mark.orElse("start"), axis.text(reached[0]));
        }
    }

    private static long limitAfter(String text, Axis axis, String table) {
        String problem = "--until needs a value of " + table + "." + axis.column() + ", and '" + text + "' is none.";
        if (text.isBlank()) {
            throw new LaminaException(ErrorCode.INVALID_REQUEST, problem);
        }
        try {
            return LongMath.saturatedAdd(axis.position(text), 1);
        } catch (LaminaException e) {
            throw new LaminaException(ErrorCode.INVALID_REQUEST, problem, e);
        }
    }

    private static void shareCuts(List<Extraction> group) {
        Axis first = group.get(0).axis;
        ZoneId zone = group.get(0).feed.zone();
        NavigableMap<Long, Object> values = new TreeMap<>();
        for (Extraction member : group) {
            member.survey
                    .cuts()
                    .forEach((long cut) -> member.axis
                            .value(cut)
                            .ifPresent(value -> values.put(
                                    first.isTemporal()
                                            ? Converter.to(DataType.TIMESTAMP, zone)
                                                    .of(value)
                                            : first.floor(value),
                                    value)));
        }
        for (Extraction member : group) {
            member.cuts = values.values().stream()
                    .mapToLong(member.axis::floor)
                    .sorted()
                    .toArray();
        }
    }
}
