package org.lamina.loader.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import org.lamina.loader.key.RowKey;
import org.lamina.loader.request.Identity;
import org.lamina.loader.request.Load;
import org.lamina.loader.request.LoadMode;
import org.lamina.loader.rows.TableWork;
import org.lamina.loader.source.RowSource;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.table.Feed;

/** Decides which sources of a load are read and under which batch numbers, and stages the notes that say so. */
public final class Admission {
    /** A source, and the batch number of its rows. */
    public record Numbered(RowSource source, long number) {}

    private final TableWork work;
    private final Load load;
    private final BatchNotes notes;
    private final List<Numbered> admitted = new ArrayList<>();
    private final List<Numbered> fallbacks = new ArrayList<>();
    private final List<String> repeats = new ArrayList<>();
    private final Set<Long> superseded = new HashSet<>();
    private LongConsumer onFinish = displaced -> {};

    private Admission(TableWork work, Load load) {
        this.work = work;
        this.load = load;
        this.notes = new BatchNotes(work.transaction(), load.table());
    }

    public static Admission of(TableWork work, Load load) {
        Admission admission = new Admission(work, load);
        if (load.identity() instanceof Identity.ById byId) {
            admission.admitBatch(byId.id());
        } else if (load.identity() instanceof Identity.ByPath) {
            new PathAdmission(work, load, admission.notes, admission).admitAll();
        } else {
            admission.admitContents();
        }
        admission.supersedeImported();
        return admission;
    }

    /** The sources to read. */
    public List<RowSource> sources() {
        return admitted.stream().map(Numbered::source).toList();
    }

    /** The batch number for the rows of one of {@link #sources}. */
    public long number(int source) {
        return admitted.get(source).number();
    }

    /** The unchanged paths, in the order they were loaded in, that may have a key which a changed one drops. */
    public List<Numbered> fallbacks() {
        return List.copyOf(fallbacks);
    }

    /** What has to be equal for a row to be unchanged. A file takes over the rows that it repeats if it may drop them later. */
    public RowKey content() {
        boolean takesOver = load.identity() instanceof Identity.ByPath || mayMeetProcessing() || !superseded.isEmpty();
        return RowKey.ofFirst(work.columns().size() + (takesOver ? 1 : 0));
    }

    public List<String> repeats() {
        return List.copyOf(repeats);
    }

    /** The batch numbers whose stored rows this load takes the place of. */
    public Set<Long> superseded() {
        return Set.copyOf(superseded);
    }

    /** Records how many stored rows the load removed, and whose rows it gave again. */
    public void finish(long displaced, LongSet restatedBatches) {
        onFinish.accept(displaced);
        // A path takes over the rows that it repeats, so those that it restates are its own.
        if (!(load.identity() instanceof Identity.ByPath)) {
            long own = admitted.isEmpty() ? BatchNotes.NO_BATCH : number(0);
            restatedBatches.forEach((long number) -> notes.addRestater(number, own));
        }
    }

    /** The name of the note for a content, if loading it twice in this mode would count it twice. */
    static Optional<String> contentName(LoadMode mode, String fingerprint) {
        return addsUp(mode) && !fingerprint.isEmpty() ? Optional.of(mode + ":" + fingerprint) : Optional.empty();
    }

    /** Empty for a source that has none. */
    static List<String> fingerprints(TableWork work, List<RowSource> sources) {
        return work.map(sources, source -> source.fingerprint().orElse(""));
    }

    void admit(RowSource source, long number) {
        admitted.add(new Numbered(source, number));
    }

    void fallBackOn(RowSource source, long number) {
        fallbacks.add(new Numbered(source, number));
    }

    void skip(RowSource source) {
        repeats.add(source.name());
    }

    void supersede(long number) {
        superseded.add(number);
    }

    /** Rows that came in another store's archive give way to the file that they were first loaded from. */
    private void supersedeImported() {
        Map<String, BatchNotes.Content> imported = addsUp(load.mode()) ? notes.imported() : Map.of();
        if (imported.isEmpty()) {
            return;
        }
        List<String> contents = fingerprints(work, sources()).stream()
                .flatMap(fingerprint -> contentName(load.mode(), fingerprint).stream())
                .toList();
        List<String> paths = load.identity() instanceof Identity.ByPath
                ? sources().stream().map(RowSource::name).toList()
                : List.of();
        imported.forEach((name, content) -> {
            if (contents.contains(name) || paths.contains(content.path())) {
                supersede(content.number());
                notes.removeImported(name);
            }
        });
    }

    private static boolean addsUp(LoadMode mode) {
        return mode == LoadMode.Plain.APPEND || mode == LoadMode.Plain.REVERSE;
    }

    /** Whether this load replaces rows with files that processing would append, if it found them in its folder. */
    private boolean mayMeetProcessing() {
        return !addsUp(load.mode())
                && work.table().key().isEmpty()
                && work.table().feed().filter(Feed.FromFiles.class::isInstance).isPresent();
    }

    /** Notes a file that replaces rows as if it had been appended, and keeps it with the path that it came by before. */
    private void claim(String fingerprint, long number) {
        contentName(LoadMode.Plain.APPEND, fingerprint).ifPresent(name -> {
            String path = notes.content(name).map(BatchNotes.Content::path).orElse("");
            notes.put(name, new BatchNotes.Content(number, path));
            if (!path.isEmpty()) {
                notes.put(path, new BatchNotes.LoadedPath(number, number, fingerprint, "", ""));
            }
        });
    }

    private void admitContents() {
        if (!addsUp(load.mode()) && !mayMeetProcessing()) {
            load.sources().forEach(source -> admit(source, BatchNotes.NO_BATCH));
            return;
        }
        List<String> fingerprints = fingerprints(work, load.sources());
        for (int index = 0; index < fingerprints.size(); index++) {
            RowSource source = load.sources().get(index);
            Optional<String> name = contentName(load.mode(), fingerprints.get(index));
            if (mayMeetProcessing()) {
                long number = notes.takeNumbers(1);
                claim(fingerprints.get(index), number);
                admit(source, number);
            } else if (name.isEmpty()) {
                admit(source, BatchNotes.NO_BATCH);
            } else if (notes.content(name.get()).isPresent()) {
                skip(source);
            } else {
                long number = notes.takeNumbers(1);
                notes.put(name.get(), new BatchNotes.Content(number, ""));
                admit(source, number);
            }
        }
    }

    private void admitBatch(String id) {
        List<String> fingerprints = fingerprints(work, load.sources());
        String signature = signature(fingerprints);
        Optional<BatchNotes.Batch> known = notes.batch(id);
        if (known.isPresent()) {
            requireSame(id, known.get(), signature);
            load.sources().forEach(this::skip);
            return;
        }
        long first = notes.takeNumbers(fingerprints.size());
        for (int index = 0; index < fingerprints.size(); index++) {
            long number = first + index;
            admit(load.sources().get(index), number);
            if (mayMeetProcessing()) {
                claim(fingerprints.get(index), number);
            }
            contentName(load.mode(), fingerprints.get(index)).ifPresent(name -> notes.addContent(name, number));
        }
        long last = first + fingerprints.size() - 1;
        onFinish = displaced -> notes.put(id, new BatchNotes.Batch(first, last, displaced, signature));
    }

    private String signature(List<String> fingerprints) {
        String mode = load.mode() instanceof LoadMode.ReplaceDays days
                ? days.first() + ".." + days.last()
                : load.mode().toString();
        String whole = fingerprints.stream().sorted().collect(Collectors.joining(" ", mode + " ", ""));
        return Hashing.sha256().hashString(whole, UTF_8).toString();
    }

    private void requireSame(String id, BatchNotes.Batch known, String signature) {
        if (!known.signature().equals(signature)) {
            throw new LaminaException(
                    ErrorCode.BAD_INPUT,
                    "Batch '" + id + "' of table " + load.table()
                            + " was loaded before with other content or in another mode."
                            + " Give these rows a new id, or unload the batch first.");
        }
    }
}
