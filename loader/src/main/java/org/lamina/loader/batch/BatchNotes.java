package org.lamina.loader.batch;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.lamina.loader.request.LoadMode;
import org.lamina.loader.source.RowSource;
import org.lamina.store.Transaction;
import org.lamina.store.catalog.NoteKey;

/** The notes of one table that make a load happen once. They commit with its rows. */
public final class BatchNotes {
    /**
     * A batch with an id.
     *
     * @param first the number of its first source's rows; those of the others follow, up to {@code last}
     * @param displaced how many rows of other batches it replaced or deleted
     */
    public record Batch(long first, long last, long displaced, String signature) {
        public boolean has(long number) {
            return number >= first && number <= last;
        }
    }

    /**
     * Content that was appended or reversed.
     *
     * @param path the path whose rows these are, or empty
     */
    record Content(long number, String path) {}

    /**
     * A path that {@code process} has loaded. The texts are empty where nothing is known.
     *
     * @param turn greater for a path whose content was loaded later
     */
    record LoadedPath(long number, long turn, String fingerprint, String birthmark, String stamp) {}

    /**
     * The file that the rows of a batch number were appended from.
     *
     * @param content names its bytes
     * @param path empty unless {@code process} loaded it
     */
    public record Provenance(long number, String content, String path) {}

    /** The number of rows that nothing will look for again. */
    static final long NO_BATCH = 0;

    private static final String BATCH = "batch";
    private static final String UNLOADED = "unloaded";
    private static final String RESTATED = "restated";
    private static final String CONTENT = "content";
    private static final String COPY = "copy";
    private static final String PATH = "path";
    private static final String IMPORTED = "imported";
    private static final String COUNT = "batch-count";

    private final Transaction transaction;
    private final String table;

    public BatchNotes(Transaction transaction, String table) {
        this.transaction = transaction;
        this.table = table;
    }

    public Optional<Batch> batch(String id) {
        return transaction.note(key(BATCH, id)).map(text -> {
            List<String> fields = fields(text, 4);
            return new Batch(number(fields, 0), number(fields, 1), number(fields, 2), fields.get(3));
        });
    }

    /** Frees a batch's id, its contents and the paths that took them over to be loaded again. */
    public void forget(String id, Batch batch) {
        transaction.setNote(key(BATCH, id), Optional.empty());
        set(UNLOADED, id, batch.first());
        Map<String, Long> heirs = new HashMap<>();
        transaction.notes(table, COPY).forEach((number, name) -> {
            if (batch.has(Long.parseLong(number))) {
                transaction.setNote(key(COPY, number), Optional.empty());
            } else {
                heirs.merge(name, Long.valueOf(number), Math::min);
            }
        });
        transaction.notes(table, CONTENT).forEach((name, text) -> {
            Content content = parseContent(text);
            if (batch.has(content.number())) {
                removeContent(name);
                Optional.ofNullable(heirs.get(name)).ifPresent(heir -> handOver(name, content, heir));
            }
        });
        paths().forEach((path, loaded) -> {
            if (batch.has(loaded.number())) {
                removePath(path);
            }
        });
        transaction.notes(table, RESTATED).forEach((name, restater) -> {
            if (batch.has(Long.parseLong(restater))) {
                transaction.setNote(key(RESTATED, name), Optional.empty());
            }
        });
    }

    /** Whether a batch with the id was ever unloaded, which tells a repeated unload from a misspelt id. */
    public boolean wasUnloaded(String id) {
        return transaction.note(key(UNLOADED, id)).isPresent();
    }

    /** Whether a later load gave some of a batch's rows again, which left them under the batch's numbers. */
    public boolean isRestated(Batch batch) {
        return LongStream.rangeClosed(batch.first(), batch.last())
                .anyMatch(number ->
                        transaction.note(key(RESTATED, Long.toString(number))).isPresent());
    }

    /** Forgets everything, for a table that is dropped. */
    public void clear() {
        for (String kind : List.of(BATCH, UNLOADED, RESTATED, CONTENT, COPY, PATH, IMPORTED, COUNT)) {
            transaction
                    .notes(table, kind)
                    .keySet()
                    .forEach(name -> transaction.setNote(key(kind, name), Optional.empty()));
        }
    }

    /** Takes numbers that no rows have yet, and returns the first.  */
    long takeNumbers(int count) {
        long last = transaction.note(key(COUNT, "")).map(Long::parseLong).orElse(0L);
        set(COUNT, "", last + count);
        return last + 1;
    }

    void put(String id, Batch batch) {
        set(BATCH, id, batch.first(), batch.last(), batch.displaced(), batch.signature());
    }

    /** A sole restater is kept by its number, so that unloading it takes the note away again. */
    void addRestater(long number, long restater) {
        if (number == NO_BATCH) {
            return;
        }
        String name = Long.toString(number);
        Optional<Long> known = transaction.note(key(RESTATED, name)).map(Long::valueOf);
        if (known.isEmpty() || known.get() != NO_BATCH) {
            set(RESTATED, name, known.isEmpty() ? restater : NO_BATCH);
        }
    }

    Optional<Content> content(String name) {
        return transaction.note(key(CONTENT, name)).map(BatchNotes::parseContent);
    }

    void put(String name, Content content) {
        set(CONTENT, name, content.number(), content.path());
    }

    /** Notes the content of a batch with an id, which may be a second copy on purpose. */
    void addContent(String name, long number) {
        if (content(name).isEmpty()) {
            put(name, new Content(number, ""));
        } else {
            set(COPY, Long.toString(number), name);
        }
    }

    void removeContent(String name) {
        transaction.setNote(key(CONTENT, name), Optional.empty());
    }

    /** The numbers of the rows that these paths have brought. */
    public List<Long> numbersOf(Collection<String> names) {
        Map<String, LoadedPath> paths = paths();
        return names.stream()
                .flatMap(name -> Stream.ofNullable(paths.get(name)))
                .map(LoadedPath::number)
                .toList();
    }

    /** For an archive of a table with no key. Takes the table's notes of a kind. */
    public static List<Provenance> provenances(Function<String, Map<String, String>> notes, LongPredicate numbers) {
        return Stream.of(CONTENT, IMPORTED)
                .flatMap(kind -> notes.apply(kind).entrySet().stream())
                .map(note -> new Provenance(
                        parseContent(note.getValue()).number(),
                        note.getKey(),
                        parseContent(note.getValue()).path()))
                .filter(provenance -> numbers.test(provenance.number()))
                .toList();
    }

    /** Returns the number for rows that another store had from a file, by which they give way if that file comes here. */
    public long addImported(Provenance foreign) {
        long number = transaction
                .note(key(IMPORTED, foreign.content()))
                .map(text -> parseContent(text).number())
                .orElseGet(() -> takeNumbers(1));
        set(IMPORTED, foreign.content(), number, foreign.path());
        return number;
    }

    /** By the names of their contents. */
    Map<String, Content> imported() {
        return Maps.transformValues(transaction.notes(table, IMPORTED), BatchNotes::parseContent);
    }

    void removeImported(String name) {
        transaction.setNote(key(IMPORTED, name), Optional.empty());
    }

    /** Whether the table has this source's content, by its path or as a copy of another. */
    public boolean hasLoaded(RowSource source) {
        String fingerprint = source.fingerprint().orElseThrow();
        return transaction
                        .note(key(PATH, source.name()))
                        .filter(text -> fields(text, 5).get(2).equals(fingerprint))
                        .isPresent()
                || Admission.contentName(LoadMode.Plain.APPEND, fingerprint)
                        .flatMap(this::content)
                        .isPresent();
    }

    Map<String, LoadedPath> paths() {
        Map<String, LoadedPath> paths = new HashMap<>();
        transaction.notes(table, PATH).forEach((path, text) -> {
            List<String> fields = fields(text, 5);
            paths.put(
                    path,
                    new LoadedPath(number(fields, 0), number(fields, 1), fields.get(2), fields.get(3), fields.get(4)));
        });
        return paths;
    }

    void put(String path, LoadedPath loaded) {
        set(PATH, path, loaded.number(), loaded.turn(), loaded.fingerprint(), loaded.birthmark(), loaded.stamp());
    }

    void removePath(String path) {
        transaction.setNote(key(PATH, path), Optional.empty());
    }

    /** Another batch has the same bytes, so they are still loaded, and their path's rows are now that batch's. */
    private void handOver(String name, Content content, long heir) {
        put(name, new Content(heir, content.path()));
        LoadedPath loaded = paths().get(content.path());
        if (loaded != null && loaded.number() == content.number()) {
            put(
                    content.path(),
                    new LoadedPath(heir, loaded.turn(), loaded.fingerprint(), loaded.birthmark(), loaded.stamp()));
        }
    }

    private static Content parseContent(String text) {
        List<String> fields = fields(text, 2);
        return new Content(number(fields, 0), fields.get(1));
    }

    /** Only the last field may hold a space. */
    private void set(String kind, String name, Object... fields) {
        String text = Stream.of(fields).map(String::valueOf).collect(Collectors.joining(" "));
        transaction.setNote(key(kind, name), Optional.of(text));
    }

    private static List<String> fields(String text, int count) {
        return Splitter.on(' ').limit(count).splitToList(text);
    }

    private static long number(List<String> fields, int index) {
        return Long.parseLong(fields.get(index));
    }

    private NoteKey key(String kind, String name) {
        return new NoteKey(table, kind, name);
    }
}
