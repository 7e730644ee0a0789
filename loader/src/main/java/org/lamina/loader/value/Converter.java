package org.lamina.loader.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.ZoneId;
import org.lamina.loader.source.TextCells;
import org.lamina.model.type.DataType;
import org.lamina.store.file.StoredValues;

/** Gives the {@link StoredValues} of one type that is not text. Throws {@link UnfitValueException} rather than lose anything. */
public abstract class Converter {
    /** What {@link #ofUsualText} gives for text that needs a closer look. */
    static final long UNUSUAL = StoredValues.NULL;

    Converter() {}

    public static Converter to(DataType type, ZoneId zone) {
        return switch (type.kind()) {
            case BOOLEAN -> new BooleanConverter();
            case INTEGER, BIGINT, DECIMAL -> new ExactConverter(type);
            case DOUBLE -> new DoubleConverter();
            case DATE, TIMESTAMP -> new TimeConverter(type, zone);
            case TEXT -> throw new IllegalArgumentException("Text is stored through a dictionary");
        };
    }

    /** Converts a value of any class. Blank text is NULL. */
    public final long of(Object value) {
        if (value instanceof String text) {
            return text.isBlank() ? StoredValues.NULL : ofText(text.strip());
        }
        return ofObject(value);
    }

    public long ofLong(long value) {
        return ofObject(value);
    }

    /** Converts cells of one column into an array, from the given index on. */
    public void convertAll(TextCells cells, int firstCell, int count, long[] out, int at) {
        byte[] utf8 = cells.utf8();
        int[] starts = cells.starts();
        int[] ends = cells.ends();
        int stride = cells.stride();
        for (int i = 0, cell = firstCell; i < count; i++, cell += stride) {
            out[at + i] = ofUtf8(utf8, starts[cell], ends[cell]);
        }
    }

    final long ofUtf8(byte[] utf8, int from, int to) {
        if (to <= from) {
            return StoredValues.NULL;
        }
        long stored = ofUsualText(utf8, from, to);
        return stored != UNUSUAL ? stored : of(new String(utf8, from, to - from, UTF_8));
    }

    /** A shortcut for the usual spelling, which allocates nothing and agrees with {@link #ofText}. */
    abstract long ofUsualText(byte[] utf8, int from, int to);

    abstract long ofText(String text);

    abstract long ofObject(Object value);
}
