package org.lamina.loader.change;

import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.lamina.loader.batch.Admission;
import org.lamina.loader.intake.Intake;
import org.lamina.loader.intake.Origins;
import org.lamina.loader.key.EqualRows;
import org.lamina.loader.key.RowRef;
import org.lamina.loader.key.UniqueKey;
import org.lamina.loader.request.Load;
import org.lamina.loader.request.LoadMode;
import org.lamina.loader.request.LoadMode.Plain;
import org.lamina.loader.request.LoadResult;
import org.lamina.loader.rows.MarkedRows;
import org.lamina.loader.rows.Partitioning;
import org.lamina.loader.rows.Rows;
import org.lamina.loader.rows.TableWork;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.expression.ColumnPath;
import org.lamina.model.table.Table;

/** One load: reads its sources, compares their rows with the stored ones, and stages the difference. */
public final class TableLoad {
    private final TableWork work;
    private final Load load;
    private final LoadMode mode;
    private final boolean keyed;
    private final Admission admission;
    private final Intake intake;
    private final Origins origins;
    private final Deferral deferral;

    public TableLoad(TableWork work, Load load) {
        this.work = work;
        this.load = load;
        this.mode = load.mode();
        this.keyed = !work.table().key().isEmpty();

        this.admission = Admission.of(work, load);
        this.intake = new Intake(work, admission.sources(), mode == Plain.DELETE);
        this.origins = intake.origins();
        this.deferral = new Deferral(work);
    }

    public LoadResult stage() {
        if (admission.sources().isEmpty()
                && admission.superseded().isEmpty()
                && !admission.repeats().isEmpty()) {
            return new LoadResult(0, 0, 0, 0, admission.repeats());
        }
        requireModeFits(work.table(), mode);
        List<Rows> runs = mode == Plain.REVERSE ? readOffsets() : intake.readAll(admission::number);
        if (mode == Plain.REPLACE_DAYS) {
            deferral.refuseRowsOfArchivedMonths(runs, "its days cannot be replaced");
        }
        ArchivedRows archived = ArchivedRows.touchedBy(
                work, runs, admission.superseded(), replacesRange() && !(mode instanceof LoadMode.ReplaceMonth));
        Difference difference = new Difference(work, runs, archived);
        Optional<Scope> scope = scope(runs);
        long unchanged = compare(difference, scope, archived);
        Optional<EarlierRows> earlier = scope.filter(_ -> !admission.fallbacks().isEmpty())
                .map(replaced -> new EarlierRows(work, admission.fallbacks(), runs, archived, replaced));
        List<UniqueKey> keys = UniqueKey.allOf(work);
        UniquenessCheck.run(work, keys.subList(keyed ? 1 : 0, keys.size()), origins, difference);
        deferral.apply(difference);
        difference.stage();
        long written =
                difference.added() + earlier.map(rows -> rows.stage(deferral)).orElse(0L);
        admission.finish(difference.displaced(), difference.restatedBatches());
        long read = runs.stream().mapToLong(Rows::count).sum();
        return new LoadResult(read, written, difference.removed(), unchanged, admission.repeats(), deferral.remarks());
    }

    private static void requireModeFits(Table table, LoadMode mode) {
        if (table.key().isEmpty() && (mode == Plain.UPSERT || mode == Plain.DELETE)) {
            throw new LaminaException(
                    ErrorCode.INVALID_REQUEST,
                    "Mode " + mode.toString().toLowerCase(Locale.ROOT) + " needs a key, and table " + table.name()
                            + " has none.");
        }
        if (table.partition().isEmpty() && (mode == Plain.REPLACE_DAYS || mode instanceof LoadMode.ReplaceDays)) {
            throw new LaminaException(
                    ErrorCode.INVALID_REQUEST,
                    "Mode replace-days needs a partition, and table " + table.name() + " has none.");
        }
    }

    /** Marks what is removed and what is not added. Returns how many incoming rows change nothing. */
    private long compare(Difference difference, Optional<Scope> scope, ArchivedRows archived) {
        // A key tells which archived rows a range replaces. The others may only have been purged.
        scope.ifPresent(replaced ->
                difference.remove(replaced, run -> run.archivedMonth().isEmpty() || !keyed || !replacesRange()));
        scope.ifPresent(replaced -> requireInside(replaced, difference.incoming()));
        Optional<Scope> only = scope.filter(_ -> mode instanceof LoadMode.ReplaceMonth);
        long unchanged = 0;
        if (keyed) {
            Predicate<RowRef> applies = row -> only.isEmpty() || only.get().contains(row);
            unchanged = new KeyMatcher(work, load, admission.content(), origins, applies).match(difference);
        }
        work.forEach(difference.incoming(), run -> {
            run.markAll(Origins.deletedRows(run.rows()));
            only.ifPresent(month -> run.markAll(month.outside(run.rows())));
        });
        if (!keyed) {
            Optional<PurgeGuard> guard =
                    replacesRange() ? Optional.of(new PurgeGuard(work, difference, archived)) : Optional.empty();
            unchanged = EqualRows.cancelOut(work, admission.content(), difference.incoming(), difference.stored());
            guard.ifPresent(PurgeGuard::spare);
        }
        return unchanged;
    }

    private boolean replacesRange() {
        return !(mode instanceof Plain) || mode == Plain.REPLACE || mode == Plain.REPLACE_DAYS;
    }

    private Optional<Scope> scope(List<Rows> runs) {
        if (mode == Plain.REPLACE) {
            return Optional.of(Scope.all(work.current()));
        }
        if (mode == Plain.REPLACE_DAYS) {
            return Optional.of(Scope.daysOf(runs, work.partitioning()));
        }
        if (mode instanceof LoadMode.ReplaceDays days) {
            Partitioning time = work.partitioning();
            return Optional.of(
                    Scope.between(time.value(), time.firstValueOf(days.first()), time.lastValueOf(days.last())));
        }
        if (mode instanceof LoadMode.ReplaceMonth month) {
            Partitioning time = work.partitioning();
            return Optional.of(
                    Scope.between(time.value(), time.firstValueOf(month.month()), time.lastValueOf(month.month())));
        }
        if (mode instanceof LoadMode.ReplaceRange range) {
            return Optional.of(Scope.range(work, range));
        }
        return Optional.of(admission.superseded())
                .filter(numbers -> !numbers.isEmpty())
                .map(numbers -> Scope.batches(work.current(), numbers));
    }

    /** A row outside what is replaced would be added again by every retry. */
    private void requireInside(Scope scope, List<MarkedRows> incoming) {
        String day = work.table().partition().map(ColumnPath::toString).orElse("");
        if (mode == Plain.REPLACE_DAYS) {
            refuseAny(
                    incoming, run -> scope.outside(run.rows()), "the row has no " + day + ", so it belongs to no day");
        } else if (mode instanceof LoadMode.ReplaceDays days) {
            refuseAny(
                    incoming,
                    run -> scope.outside(run.rows()),
                    "the row's " + day + " is outside the days being replaced, " + days.first() + " to " + days.last());
        } else if (mode instanceof LoadMode.ReplaceRange range && !keyed) {
            refuseAny(
                    incoming,
                    run -> scope.outside(run.rows()),
                    "the row's " + range.column() + " is outside the range being replaced");
        }
    }

    /** A key has one row, so there the offset is added into that row, which has to be the one being reversed. */
    private List<Rows> readOffsets() {
        Set<String> amounts = Amounts.of(work.model(), work.table());
        List<Rows> runs = intake.readAll(admission::number);
        if (keyed) {
            Difference trial = new Difference(work, runs, ArchivedRows.touchedBy(work, runs, Set.of(), false));
            new KeyMatcher(work, load, admission.content(), origins, _ -> true).match(trial);
            refuseAny(
                    trial.incoming(),
                    MarkedRows::unmarked,
                    "table " + work.table().name() + " has no such row to reverse");
        }
        return runs.stream()
                .<Rows>map(run -> new OffsetRows(run, work.columns(), amounts, keyed))
                .toList();
    }

    /** Fails for the first of the rows that the function gives, other than those that only delete. */
    private void refuseAny(List<MarkedRows> incoming, Function<MarkedRows, BitSet> offending, String why) {
        OptionalLong first = incoming.stream()
                .flatMapToLong(run -> offending.apply(run).stream().mapToLong(row -> Origins.of(run.rows(), row)))
                .filter(origin -> !Origins.isDeleted(origin))
                .min();
        if (first.isPresent()) {
            throw origins.refuse(first.getAsLong(), why);
        }
    }
}
