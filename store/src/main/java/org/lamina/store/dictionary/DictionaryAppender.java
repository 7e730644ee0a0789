package org.lamina.store.dictionary;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lamina.store.catalog.FileEntry;
import org.lamina.store.file.ColumnFileWriter;
import org.lamina.store.file.StoredValues;

/**
 * Gives a column's values their codes during a transaction. New values wait on the heap and go to a file when there are
 * many, so memory stays bounded. Not safe for threads: those that share one synchronize on it, a batch at a time.
 */
public final class DictionaryAppender {
    private static final int MOST_WAITING_ENTRIES = 1 << 20;
    private static final int MOST_WAITING_TEXT_BYTES = 16 << 20;
    private static final int MOST_FILE_ENTRIES = 2 << 20;
    private static final int MOST_FILE_TEXT_BYTES = 64 << 20;
    private static final int FIRST_ROOM = 16;

    /** Where finished parts go. */
    @FunctionalInterface
    public interface Sink {
        /** Stages a file in place of others, and returns the dictionary as it then stands. */
        Dictionary stage(ColumnFileWriter file, int firstCode, List<FileEntry> replaced);
    }

    private final Sink sink;
    private final boolean isText;
    private Dictionary filed;
    private DictionaryPart waiting;

    public DictionaryAppender(Dictionary dictionary, Sink sink) {
        this.sink = sink;
        this.isText = dictionary.type().isText();
        this.filed = dictionary;
        this.waiting = DictionaryPart.withRoom(dictionary.size() + 1, isText, FIRST_ROOM, 0);
    }

    /** The code of a {@link StoredValues} long; 0 for NULL. */
    public int code(long stored) {
        return stored == StoredValues.NULL ? 0 : code(stored, Dictionary.NO_TEXT, 0, 0);
    }

    public int code(@Nullable String text) {
        if (text == null) {
            return 0;
        }
        byte[] utf8 = text.getBytes(UTF_8);
        return code(utf8, 0, utf8.length);
    }

    /** The code of a text, given as valid UTF-8. */
    public int code(byte[] utf8, int offset, int length) {
        return code(DictionaryPart.wordOf(utf8, offset, length), utf8, offset, length);
    }

    /** Files the waiting values, together with the last files if those are not much larger, so that files stay few. */
    public Dictionary flush() {
        if (waiting.count() == 0) {
            return filed;
        }
        int kept = filed.files().size();
        int entries = waiting.count();
        int textBytes = waiting.textBytes();
        while (kept > 0 && absorbs(filed.part(kept - 1), entries, textBytes)) {
            kept--;
            entries += filed.part(kept).count();
            textBytes += filed.part(kept).textBytes();
        }
        List<FileEntry> replaced = filed.files().subList(kept, filed.files().size());
        DictionaryPart joined = waiting;
        if (!replaced.isEmpty()) {
            joined = DictionaryPart.withRoom(filed.part(kept).firstCode(), isText, entries, textBytes);
            for (int index = kept; index < filed.files().size(); index++) {
                joined.addAll(filed.part(index));
            }
            joined.addAll(waiting);
        }
        filed = sink.stage(joined.toFile(), joined.firstCode(), replaced);
        waiting = DictionaryPart.withRoom(filed.size() + 1, isText, FIRST_ROOM, 0);
        return filed;
    }

    private static boolean absorbs(DictionaryPart earlier, int entries, int textBytes) {
        return earlier.count() <= 4L * entries
                && earlier.count() + entries <= MOST_FILE_ENTRIES
                && (long) earlier.textBytes() + textBytes <= MOST_FILE_TEXT_BYTES;
    }

    private int code(long word, byte[] utf8, int offset, int length) {
        int code = filed.find(word, utf8, offset, length);
        if (code == 0) {
            code = waiting.find(word, utf8, offset, length);
        }
        if (code != 0) {
            return code;
        }
        if (!waiting.hasRoom(length)) {
            makeRoom(length);
        }
        return waiting.add(word, utf8, offset, length);
    }

    private void makeRoom(int length) {
        if (waiting.count() >= MOST_WAITING_ENTRIES || waiting.textBytes() >= MOST_WAITING_TEXT_BYTES) {
            flush();
        }
        DictionaryPart larger = DictionaryPart.withRoom(
                waiting.firstCode(),
                isText,
                Math.min(MOST_WAITING_ENTRIES, Math.max(FIRST_ROOM, 2 * waiting.count())),
                Math.min(MOST_WAITING_TEXT_BYTES, 2 * waiting.textBytes()) + length);
        larger.addAll(waiting);
        waiting = larger;
    }
}
