package org.lamina.store.dictionary;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.lamina.model.type.DataType;
import org.lamina.store.catalog.FileEntry;
import org.lamina.store.file.ColumnFile;
import org.lamina.store.file.StoredValues;
import org.lamina.store.segment.StoredColumn;

/**
 * The values of one coded column, numbered from 1 in order of arrival; 0 is NULL. Codes never change, and say nothing
 * about order. A value stays after the last row that held it is gone.
 */
public final class Dictionary {
    static final byte[] NO_TEXT = {};

    private final DataType type;
    private final List<FileEntry> files;
    private final DictionaryPart[] parts;

    /** Opens the files of a column's dictionary, which come in the order of their codes. */
    public Dictionary(DataType type, List<FileEntry> files, Function<FileEntry, ColumnFile> open) {
        this.type = type;
        this.files = List.copyOf(files);
        this.parts = files.stream()
                .map(file -> DictionaryPart.read(((FileEntry.Codes) file.role()).firstCode(), open.apply(file)))
                .toArray(DictionaryPart[]::new);
    }

    public DataType type() {
        return type;
    }

    /** The files that hold it, which identify this state of it. */
    public List<FileEntry> files() {
        return files;
    }

    /** The greatest code. */
    public int size() {
        return parts.length == 0 ? 0 : parts[parts.length - 1].firstCode() + parts[parts.length - 1].count() - 1;
    }

    /** The {@link StoredValues} form of a value that is not text. For text, a hash of it. */
    public long stored(int code) {
        return code == 0 ? StoredValues.NULL : partOf(code).word(code);
    }

    /** The bytes of a text that is not NULL. */
    public byte[] utf8(int code) {
        return partOf(code).utf8(code);
    }

    public @Nullable Object value(int code) {
        if (code == 0) {
            return null;
        }
        return type.isText() ? new String(utf8(code), UTF_8) : StoredValues.decode(stored(code), type);
    }

    /** The code of a value that is not text, or 0 if it has none. */
    public int find(long stored) {
        return find(stored, NO_TEXT, 0, 0);
    }

    /** The code of a text, or 0 if it has none. */
    public int find(byte[] utf8) {
        return find(DictionaryPart.wordOf(utf8, 0, utf8.length), utf8, 0, utf8.length);
    }

    /** Gives the code here, or 0, of what another column holds that is not NULL. The dictionary is that column's. */
    public LongUnaryOperator finderFor(StoredColumn other, Dictionary ofOther) {
        if (!other.coded()) {
            return this::find;
        }
        return other.type().isText()
                ? code -> find(ofOther.utf8((int) code))
                : code -> find(ofOther.stored((int) code));
    }

    int find(long word, byte[] utf8, int offset, int length) {
        for (DictionaryPart part : parts) {
            int code = part.find(word, utf8, offset, length);
            if (code != 0) {
                return code;
            }
        }
        return 0;
    }

    DictionaryPart part(int index) {
        return parts[index];
    }

    private DictionaryPart partOf(int code) {
        int index = 0;
        while (code - parts[index].firstCode() >= parts[index].count()) {
            index++;
        }
        return parts[index];
    }
}
