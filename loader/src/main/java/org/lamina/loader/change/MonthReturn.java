package org.lamina.loader.change;

import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import org.lamina.loader.archive.ArchiveFile;
import org.lamina.loader.archive.ArchiveNotes;
import org.lamina.loader.archive.ArchivedMonth;
import org.lamina.loader.batch.BatchNotes;
import org.lamina.loader.intake.Intake;
import org.lamina.loader.intake.StoredSource;
import org.lamina.loader.key.KeyJoin;
import org.lamina.loader.key.UniqueKey;
import org.lamina.loader.request.LoadResult;
import org.lamina.loader.rows.Rows;
import org.lamina.loader.rows.TableWork;
import org.lamina.loader.segment.Merger;
import org.lamina.model.table.Column;
import org.lamina.store.segment.Segment;
import org.lamina.store.snapshot.TableSnapshot;
import org.roaringbitmap.RoaringBitmap;

/** Stages the rows of an archive, in today's model and today's codes. */
public final class MonthReturn {
    private MonthReturn() {}

    /** Adds the rows of a dimension's section that share no unique key with a stored row, and returns how many. */
    public static long addMissing(TableWork work, ArchiveFile file, int section) {
        List<UniqueKey> keys = UniqueKey.allOf(work);
        List<String> given = file.header().sections().get(section).columns().stream()
                .map(Column::name)
                .toList();
        if (!keys.stream().flatMap(key -> key.columns().stream()).allMatch(column -> given.contains(column.name()))) {
            return 0;
        }
        Intake intake = new Intake(work, List.of(file.rows(section, new RoaringBitmap(), _ -> 0)), false);
        Difference difference = new Difference(work, intake.readAll(_ -> 0));
        keys.forEach(key -> new KeyJoin(work, key, KeyJoin.lastWins((incoming, _) -> incoming.mark()))
                .run(difference.incoming(), difference.stored()));
        UniquenessCheck.run(work, keys, intake.origins(), difference);
        difference.stage();
        return difference.added();
    }

    /** Adds the facts, less those withdrawn and with those held, in the place of what stood for them. */
    public static LoadResult addFacts(TableWork work, ArchiveFile file) {
        YearMonth month = file.header().month();
        TableSnapshot before = work.current();
        ArchiveNotes notes = new ArchiveNotes(work.transaction(), before.name());
        LongUnaryOperator batch =
                notes.find(month).filter(ArchivedMonth::hasFile).isPresent()
                        ? LongUnaryOperator.identity()
                        : foreignBatches(work, file);
        RoaringBitmap withdrawn = notes.withdrawn(month);
        List<Segment> held =
                before.held().stream().filter(segment -> segment.isOf(month)).toList();
        StoredSource late = StoredSource.of(before, held);
        held.forEach(work.transaction()::retire);
        before.outlines().stream().filter(outline -> outline.isOf(month)).forEach(work.transaction()::retire);
        notes.returned(month, file.seal());

        Intake intake = new Intake(work, List.of(file.rows(0, withdrawn, batch), late), false);
        List<Rows> runs = intake.readAll(_ -> 0);
        Difference difference = new Difference(work, runs, ArchivedRows.touchedBy(work, runs, Set.of(), false));
        UniquenessCheck.run(work, UniqueKey.allOf(work), intake.origins(), difference);
        Deferral deferral = new Deferral(work);
        deferral.apply(difference);
        difference.stage();
        new Merger(work).merge(Optional.of(month));

        List<String> remarks = new ArrayList<>(deferral.remarks());
        if (late.rows() > 0 || !withdrawn.isEmpty()) {
            remarks.add(String.format(
                    Locale.ROOT,
                    "%s %s: applied what was held. Rows added: %,d; removed: %,d.",
                    before.name(),
                    month,
                    late.rows(),
                    withdrawn.getLongCardinality()));
        }
        return new LoadResult(file.header().facts().rows() + late.rows(), difference.added(), 0, 0, List.of(), remarks);
    }

    /** Batch numbers mean something only to the store that recorded the month as away. */
    private static LongUnaryOperator foreignBatches(TableWork work, ArchiveFile file) {
        BatchNotes notes = new BatchNotes(work.transaction(), work.table().name());
        Long2LongMap numbers = new Long2LongOpenHashMap();
        file.header().files().forEach(foreign -> numbers.put(foreign.number(), notes.addImported(foreign)));
        return numbers::get;
    }
}
