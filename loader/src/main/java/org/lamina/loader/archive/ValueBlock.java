package org.lamina.loader.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lamina.loader.rows.Rows;
import org.lamina.loader.rows.ValueRows;
import org.lamina.store.dictionary.Dictionary;
import org.lamina.store.file.Frame;
import org.lamina.store.file.NumberColumn;
import org.lamina.store.snapshot.TableSnapshot;

/** The unit in which an archive holds rows. A text is a number in the block's own list for that column, or 0 for NULL. */
final class ValueBlock implements ValueRows {
    static final int MOST_ROWS = 1 << 15;

    private final int count;
    /** The last is that of the batch numbers. */
    private final List<long[]> columns = new ArrayList<>();

    private final List<List<String>> texts = new ArrayList<>();

    private ValueBlock(int count) {
        this.count = count;
    }

    static ValueBlock of(TableSnapshot table, Rows rows, int from) {
        ValueBlock block = new ValueBlock(Math.min(MOST_ROWS, rows.count() - from));
        for (int index = 0; index <= table.columns().size(); index++) {
            long[] values = new long[block.count];
            rows.read(index, from, values.length, values);
            boolean coded =
                    index < table.columns().size() && table.columns().get(index).coded();
            block.texts.add(
                    coded ? decode(values, table.dictionary(table.columns().get(index))) : List.of());
            block.columns.add(values);
        }
        return block;
    }

    static ValueBlock read(DataInputStream in, int columnCount) throws IOException {
        ValueBlock block = new ValueBlock(in.readInt());
        if (block.count < 1 || block.count > MOST_ROWS) {
            throw new IOException("a block cannot have " + block.count + " rows");
        }
        for (int index = 0; index <= columnCount; index++) {
            List<String> texts = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                texts.add(new String(readBytes(in), UTF_8));
            }
            Frame frame = new Frame(in.readLong(), in.readLong(), in.readBoolean());
            ByteBuffer packed = ByteBuffer.wrap(readBytes(in)).order(ByteOrder.LITTLE_ENDIAN);
            block.texts.add(texts);
            block.columns.add(new NumberColumn(packed, frame).readAll(block.count));
        }
        return block;
    }

    void write(DataOutputStream out) throws IOException {
        out.writeInt(count);
        for (int index = 0; index < columns.size(); index++) {
            out.writeInt(texts.get(index).size());
            for (String text : texts.get(index)) {
                writeBytes(text.getBytes(UTF_8), out);
            }
            Frame frame = Frame.of(columns.get(index), count);
            out.writeLong(frame.min());
            out.writeLong(frame.max());
            out.writeBoolean(frame.hasNull());
            writeBytes(frame.pack(columns.get(index), count).array(), out);
        }
    }

    boolean hasSameValuesAs(ValueBlock other) {
        return texts.equals(other.texts) && Arrays.deepEquals(columns.toArray(), other.columns.toArray());
    }

    @Override
    public int count() {
        return count;
    }

    @Override
    public long stored(int column, int row) {
        return columns.get(column)[row];
    }

    @Override
    public @Nullable String text(int column, int row) {
        int number = (int) stored(column, row);
        return number == 0 ? null : texts.get(column).get(number - 1);
    }

    @Override
    public long batch(int row) {
        return columns.getLast()[row];
    }

    /** Replaces a store's codes in place, and returns the texts that the new numbers stand for. */
    private static List<String> decode(long[] codes, Dictionary dictionary) {
        List<String> texts = new ArrayList<>();
        if (!dictionary.type().isText()) {
            Arrays.setAll(codes, row -> dictionary.stored((int) codes[row]));
            return texts;
        }
        Long2IntOpenHashMap numbers = new Long2IntOpenHashMap();
        for (int row = 0; row < codes.length; row++) {
            int number = numbers.get(codes[row]);
            if (number == 0 && codes[row] != 0) {
                texts.add(new String(dictionary.utf8((int) codes[row]), UTF_8));
                number = texts.size();
                numbers.put(codes[row], number);
            }
            codes[row] = number;
        }
        return texts;
    }

    private static void writeBytes(byte[] bytes, DataOutputStream out) throws IOException {
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    private static byte[] readBytes(DataInputStream in) throws IOException {
        return in.readNBytes(in.readInt());
    }
}
