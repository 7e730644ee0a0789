package org.lamina.store.dictionary;

import com.google.common.hash.Hashing;
import it.unimi.dsi.fastutil.HashCommon;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.lamina.store.file.ColumnFile;
import org.lamina.store.file.ColumnFileWriter;

/**
 * A run of consecutive codes with a hash table over them, in buffers that are either mapped from a file or being filled
 * on the heap. Each entry has a word: the stored value itself, or the hash of its text.
 */
final class DictionaryPart {
    private static final String WORDS = "words";
    private static final String SLOTS = "slots";
    private static final String TEXT_ENDS = "textEnds";
    private static final String TEXT = "text";

    private final int firstCode;
    private final ByteBuffer words;
    /** Open addressing with linear probing; a slot holds an entry's index plus one. */
    private final ByteBuffer slots;

    private final ByteBuffer textEnds;
    private final ByteBuffer text;
    private final int slotMask;
    private int count;

    private DictionaryPart(
            int firstCode, int count, ByteBuffer words, ByteBuffer slots, ByteBuffer textEnds, ByteBuffer text) {
        this.firstCode = firstCode;
        this.count = count;
        this.words = words;
        this.slots = slots;
        this.textEnds = textEnds;
        this.text = text;
        this.slotMask = slots.limit() / Integer.BYTES - 1;
    }

    static DictionaryPart withRoom(int firstCode, boolean isText, int entries, int textBytes) {
        return new DictionaryPart(
                firstCode,
                0,
                buffer(entries * Long.BYTES),
                buffer(HashCommon.nextPowerOfTwo(2 * entries) * Integer.BYTES),
                buffer(isText ? entries * Integer.BYTES : 0),
                buffer(textBytes));
    }

    static DictionaryPart read(int firstCode, ColumnFile file) {
        return new DictionaryPart(
                firstCode,
                file.rows(),
                file.attachment(WORDS).orElseThrow(),
                file.attachment(SLOTS).orElseThrow(),
                file.attachment(TEXT_ENDS).orElseThrow(),
                file.attachment(TEXT).orElseThrow());
    }

    /** The hash is part of the format, so it is one that Guava promises never to change. */
    static long wordOf(byte[] utf8, int offset, int length) {
        return Hashing.farmHashFingerprint64().hashBytes(utf8, offset, length).asLong();
    }

    ColumnFileWriter toFile() {
        ColumnFileWriter file = new ColumnFileWriter(count);
        file.attach(WORDS, words.slice(0, count * Long.BYTES));
        file.attach(SLOTS, slots);
        file.attach(TEXT_ENDS, textEnds.slice(0, isText() ? count * Integer.BYTES : 0));
        file.attach(TEXT, text.slice(0, textBytes()));
        return file;
    }

    int firstCode() {
        return firstCode;
    }

    int count() {
        return count;
    }

    int textBytes() {
        return isText() ? textStart(count) : 0;
    }

    boolean hasRoom(int moreTextBytes) {
        return count < words.limit() / Long.BYTES && moreTextBytes <= text.limit() - textBytes();
    }

    long word(int code) {
        return words.getLong((code - firstCode) * Long.BYTES);
    }

    byte[] utf8(int code) {
        int start = textStart(code - firstCode);
        byte[] bytes = new byte[textStart(code - firstCode + 1) - start];
        text.get(start, bytes);
        return bytes;
    }

    /** Returns the code, or 0. A part of numbers ignores the bytes. */
    int find(long word, byte[] utf8, int offset, int length) {
        for (int slot = home(word); ; slot = (slot + 1) & slotMask) {
            int index = slots.getInt(slot * Integer.BYTES) - 1;
            if (index < 0) {
                return 0;
            }
            if (words.getLong(index * Long.BYTES) == word && (!isText() || sameText(index, utf8, offset, length))) {
                return firstCode + index;
            }
        }
    }

    /** Adds an entry that is not there yet, and returns its code. */
    int add(long word, byte[] utf8, int offset, int length) {
        if (isText()) {
            int start = textStart(count);
            text.put(start, utf8, offset, length);
            textEnds.putInt(count * Integer.BYTES, start + length);
        }
        return addWord(word);
    }

    /** Adds the entries of the part whose codes come next. */
    void addAll(DictionaryPart next) {
        int shift = textBytes();
        text.put(shift, next.text, 0, next.textBytes());
        for (int index = 0; index < next.count; index++) {
            if (isText()) {
                textEnds.putInt(count * Integer.BYTES, shift + next.textStart(index + 1));
            }
            addWord(next.word(next.firstCode + index));
        }
    }

    private int addWord(long word) {
        int slot = home(word);
        while (slots.getInt(slot * Integer.BYTES) != 0) {
            slot = (slot + 1) & slotMask;
        }
        words.putLong(count * Long.BYTES, word);
        slots.putInt(slot * Integer.BYTES, ++count);
        return firstCode + count - 1;
    }

    private boolean sameText(int index, byte[] utf8, int offset, int length) {
        int start = textStart(index);
        if (textStart(index + 1) - start != length) {
            return false;
        }
        for (int i = 0; i < length; i++) {
            if (text.get(start + i) != utf8[offset + i]) {
                return false;
            }
        }
        return true;
    }

    private boolean isText() {
        return textEnds.limit() > 0;
    }

    private int textStart(int index) {
        return index == 0 ? 0 : textEnds.getInt((index - 1) * Integer.BYTES);
    }

    private int home(long word) {
        return (int) HashCommon.murmurHash3(word) & slotMask;
    }

    private static ByteBuffer buffer(int bytes) {
        return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
