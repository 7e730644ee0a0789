package org.lamina.loader.batch;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.lamina.loader.batch.BatchNotes.Content;
import org.lamina.loader.batch.BatchNotes.LoadedPath;
import org.lamina.loader.request.Load;
import org.lamina.loader.request.LoadMode;
import org.lamina.loader.rows.TableWork;
import org.lamina.loader.source.RowSource;

/** Admits sources by their paths. A path keeps one batch number for good, which is how its rows are found again. */
final class PathAdmission {
    /** A source whose stamp does not vouch for it. */
    private record Candidate(RowSource source, String fingerprint, Optional<LoadedPath> known) {
        boolean isUnchanged() {
            return !fingerprint.isEmpty()
                    && known.filter(path -> path.fingerprint().equals(fingerprint))
                            .isPresent();
        }

        /** What is new or has changed comes after all that has been loaded. */
        long turn() {
            return isUnchanged() ? known.orElseThrow().turn() : Long.MAX_VALUE;
        }
    }

    private final TableWork work;
    private final Load load;
    private final BatchNotes notes;
    private final Admission admission;
    private final Map<String, LoadedPath> paths;
    private final Set<String> present;

    PathAdmission(TableWork work, Load load, BatchNotes notes, Admission admission) {
        this.work = work;
        this.load = load;
        this.notes = notes;
        this.admission = admission;
        this.paths = notes.paths();
        this.present = load.sources().stream().map(RowSource::name).collect(Collectors.toSet());
    }

    void admitAll() {
        if (!work.table().key().isEmpty()) {
            followRenames();
        }
        if (load.mode() == LoadMode.Plain.APPEND || load.mode() == LoadMode.Plain.UPSERT) {
            admitChanges();
        } else {
            admitAgain();
        }
    }

    /** With a key, the same bytes apply each time they are sent, so a renamed file must not pass for a new one. */
    private void followRenames() {
        Map<String, String> vanished = new HashMap<>();
        paths.forEach((path, loaded) -> {
            if (!present.contains(path) && !loaded.birthmark().isEmpty()) {
                vanished.put(loaded.birthmark(), path);
            }
        });
        for (RowSource source : load.sources()) {
            source.birthmark()
                    .filter(_ -> !paths.containsKey(source.name()))
                    .map(vanished::remove)
                    .filter(old -> source.fingerprint()
                            .equals(Optional.of(requireNonNull(paths.get(old)).fingerprint())))
                    .ifPresent(old -> {
                        LoadedPath loaded = requireNonNull(paths.remove(old));
                        notes.removePath(old);
                        paths.put(source.name(), loaded);
                        notes.put(source.name(), loaded);
                    });
        }
    }

    private void admitChanges() {
        Map<Boolean, List<RowSource>> byStamp =
                load.sources().stream().collect(Collectors.partitioningBy(this::hasSameStamp));
        requireNonNull(byStamp.get(true)).forEach(admission::skip);
        List<Candidate> candidates = candidates(requireNonNull(byStamp.get(false)));
        // First, since what a path held before may have moved to another.
        candidates.stream().filter(candidate -> !candidate.isUnchanged()).forEach(this::releaseContent);
        for (Candidate candidate : candidates) {
            Optional<Content> loaded =
                    Admission.contentName(load.mode(), candidate.fingerprint()).flatMap(notes::content);
            if (candidate.isUnchanged()) {
                admission.skip(candidate.source());
            } else if (candidate.known().isEmpty() && loaded.isPresent()) {
                adopt(candidate, loaded.get());
            } else {
                replace(candidate, loaded);
            }
        }
        // Saves hashing them at every run, but is not worth a commit of its own.
        if (!admission.sources().isEmpty()) {
            candidates.stream().filter(Candidate::isUnchanged).forEach(this::restamp);
        }
        if (load.mode() == LoadMode.Plain.UPSERT && !admission.superseded().isEmpty()) {
            Set<String> unchanged = Set.copyOf(admission.repeats());
            load.sources().stream()
                    .filter(source -> unchanged.contains(source.name()))
                    .sorted(Comparator.comparingLong(source -> loaded(source).turn()))
                    .forEach(source ->
                            admission.fallBackOn(source, loaded(source).number()));
        }
    }

    private void restamp(Candidate unchanged) {
        RowSource source = unchanged.source();
        LoadedPath known = loaded(source);
        source.stamp()
                .ifPresent(stamp -> notes.put(
                        source.name(),
                        new LoadedPath(
                                known.number(),
                                known.turn(),
                                known.fingerprint(),
                                source.birthmark().orElse(""),
                                stamp)));
    }

    private LoadedPath loaded(RowSource unchanged) {
        return requireNonNull(paths.get(unchanged.name()));
    }

    /** The new content may be that of another file, which was copied or moved over this one. */
    private void replace(Candidate candidate, Optional<Content> loaded) {
        candidate.known().ifPresent(path -> admission.supersede(path.number()));
        if (loaded.filter(content -> present.contains(content.path())).isPresent()) {
            notes.removePath(candidate.source().name());
            admission.skip(candidate.source());
            return;
        }
        loaded.ifPresent(moved -> {
            admission.supersede(moved.number());
            release(moved);
        });
        long number = numberOf(candidate);
        admission.admit(candidate.source(), number);
        record(candidate, number);
    }

    /**
     * Reads every path again in its turn, to replace some or all of the table. A path that is new or has changed is recorded without a
     * fingerprint, so that the next run loads the whole of it.
     */
    private void admitAgain() {
        boolean keyless = work.table().key().isEmpty();
        List<Candidate> candidates = candidates(load.sources()).stream()
                .sorted(Comparator.comparingLong(Candidate::turn))
                .toList();
        Set<String> contents = new HashSet<>();
        candidates.stream().filter(Candidate::isUnchanged).forEach(known -> contents.add(known.fingerprint()));
        for (Candidate candidate : candidates) {
            boolean mayBeCopy = keyless
                    && !candidate.isUnchanged()
                    && !candidate.fingerprint().isEmpty();
            if (mayBeCopy && !contents.add(candidate.fingerprint())) {
                admission.skip(candidate.source());
                continue;
            }
            long number = candidate
                    .known()
                    .map(LoadedPath::number)
                    .or(() -> claim(candidate))
                    .orElseGet(() -> notes.takeNumbers(1));
            admission.admit(candidate.source(), number);
            if (!candidate.isUnchanged()) {
                releaseContent(candidate);
                notes.put(candidate.source().name(), new LoadedPath(number, number, "", "", ""));
            }
        }
    }

    /** Content that came by another way is a repeat. Unless it is a copy of another file, its rows now belong to this path. */
    private void adopt(Candidate candidate, Content loaded) {
        admission.skip(candidate.source());
        if (!present.contains(loaded.path())) {
            release(loaded);
            record(candidate, loaded.number());
        }
    }

    /** The number of rows that came from the same content under a path that is gone, or under none. */
    private Optional<Long> claim(Candidate candidate) {
        Optional<String> name = appendedName(candidate.fingerprint());
        Optional<Content> loaded = name.flatMap(notes::content).filter(content -> !present.contains(content.path()));
        loaded.ifPresent(content -> {
            release(content);
            notes.removeContent(name.orElseThrow());
        });
        return loaded.map(Content::number);
    }

    private void release(Content content) {
        if (!content.path().isEmpty()) {
            notes.removePath(content.path());
        }
    }

    private long numberOf(Candidate candidate) {
        return candidate.known().map(LoadedPath::number).orElseGet(() -> notes.takeNumbers(1));
    }

    private void record(Candidate candidate, long number) {
        RowSource source = candidate.source();
        long turn = candidate.known().isEmpty() ? number : notes.takeNumbers(1);
        notes.put(
                source.name(),
                new LoadedPath(
                        number,
                        turn,
                        candidate.fingerprint(),
                        source.birthmark().orElse(""),
                        source.stamp().orElse("")));
        Admission.contentName(load.mode(), candidate.fingerprint())
                .ifPresent(name -> notes.put(name, new Content(number, source.name())));
    }

    private void releaseContent(Candidate candidate) {
        candidate
                .known()
                .flatMap(path -> appendedName(path.fingerprint()))
                .filter(name -> notes.content(name)
                        .filter(content ->
                                content.path().equals(candidate.source().name()))
                        .isPresent())
                .ifPresent(notes::removeContent);
    }

    private boolean hasSameStamp(RowSource source) {
        LoadedPath known = paths.get(source.name());
        return known != null && source.stamp().filter(known.stamp()::equals).isPresent();
    }

    private List<Candidate> candidates(List<RowSource> sources) {
        List<String> fingerprints = Admission.fingerprints(work, sources);
        return IntStream.range(0, sources.size())
                .mapToObj(index -> new Candidate(
                        sources.get(index),
                        fingerprints.get(index),
                        Optional.ofNullable(paths.get(sources.get(index).name()))))
                .toList();
    }

    private static Optional<String> appendedName(String fingerprint) {
        return Admission.contentName(LoadMode.Plain.APPEND, fingerprint);
    }
}
