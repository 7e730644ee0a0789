package org.lamina.operations.export;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.math.LongMath;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.lamina.store.file.StoredValues;

/** Spells values straight into bytes. Each cell starts with room for any value but text. */
final class CsvBuffer {
    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int CELL_ROOM = 64;
    private static final int WORD_DIGITS = 8;
    private static final long WORD_LIMIT = 100_000_000;
    private static final long ZEROS = 0x3030303030303030L;
    private static final int[] FOUR_DIGITS = IntStream.range(0, 10_000)
            .map(n -> (n / 1000) | (n / 100 % 10) << 8 | (n / 10 % 10) << 16 | (n % 10) << 24)
            .toArray();
    private static final int SHORT_PLACES = 4;
    private static final double SHORT_FACTOR = 1e4;
    private static final double SHORT_BELOW = 1e11;

    private byte[] bytes = new byte[CELL_ROOM];
    private int size;

    /** Writes what the buffer holds, and empties it. */
    void moveTo(OutputStream out) throws IOException {
        out.write(bytes, 0, size);
        size = 0;
    }

    void endCell() {
        put(',');
        reserve(0);
    }

    /** Follows the end of the row's last cell. */
    void endRow() {
        bytes[size - 1] = '\n';
    }

    void plain(byte[] utf8) {
        reserve(utf8.length);
        System.arraycopy(utf8, 0, bytes, size, utf8.length);
        size += utf8.length;
    }

    void quoted(byte[] utf8) {
        reserve(2 * utf8.length);
        byte[] out = bytes;
        int at = size;
        out[at++] = '"';
        for (byte b : utf8) {
            out[at++] = b;
            if (b == '"') {
                out[at++] = b;
            }
        }
        out[at] = '"';
        size = at + 1;
    }

    void whole(long number) {
        // The usual case stays clear of the recursion, so that the compiler inlines it.
        if (number >= 0 && number < WORD_LIMIT) {
            fewDigits(number);
        } else {
            digits(signed(number));
        }
    }

    void decimal(long unscaled, int scale) {
        long magnitude = signed(unscaled);
        long unit = LongMath.pow(10, scale);
        digits(magnitude / unit);
        if (scale > 0) {
            put('.');
            padded(magnitude % unit, scale);
        }
    }

    /** The fewest digits that read back as the same double. */
    void real(double value) {
        long unscaled = (long) Math.rint(value * SHORT_FACTOR);
        // Both sides of the division are exact, so it rounds just as reading the digits does.
        if (Math.abs(value) < SHORT_BELOW && (double) unscaled / SHORT_FACTOR == value) {
            decimal(unscaled, SHORT_PLACES);
            dropTrailingZeros();
        } else {
            plain(Double.toString(value).getBytes(ISO_8859_1));
        }
    }

    /** The loader admits only years of four digits. */
    void date(long epochDay) {
        LocalDate date = LocalDate.ofEpochDay(epochDay);
        padded(date.getYear(), 4);
        twoDigits('-', date.getMonthValue());
        twoDigits('-', date.getDayOfMonth());
    }

    void timestamp(long stored, ZoneId zone) {
        date(StoredValues.dayOf(stored));
        long units = Math.floorMod(stored, StoredValues.TIMESTAMP_UNITS_PER_DAY);
        int second = (int) (units / StoredValues.TIMESTAMP_UNITS_PER_SECOND);
        long micros = units % StoredValues.TIMESTAMP_UNITS_PER_SECOND / 2;
        twoDigits(' ', second / 3600);
        twoDigits(':', second / 60 % 60);
        twoDigits(':', second % 60);
        if (micros != 0) {
            put('.');
            padded(micros, 6);
            dropTrailingZeros();
        }
        // Only an offset tells the second pass through a repeated hour from the first.
        if ((stored & 1) != 0) {
            plain(zone.getRules()
                    .getOffset(StoredValues.toInstant(stored, zone))
                    .getId()
                    .getBytes(ISO_8859_1));
        }
    }

    /** Writes a minus if there is one, and returns the magnitude. */
    private long signed(long number) {
        if (number < 0) {
            put('-');
        }
        return Math.abs(number);
    }

    private void digits(long magnitude) {
        if (magnitude >= WORD_LIMIT) {
            digits(magnitude / WORD_LIMIT);
            padded(magnitude % WORD_LIMIT, WORD_DIGITS);
        } else {
            fewDigits(magnitude);
        }
    }

    private void fewDigits(long magnitude) {
        long word = eightDigits(magnitude);
        // The bit keeps the last digit of zero.
        putDigits(word, Long.numberOfTrailingZeros(word | 1L << 56) >>> 3);
    }

    private void padded(long magnitude, int width) {
        if (width > WORD_DIGITS) {
            padded(magnitude / WORD_LIMIT, width - WORD_DIGITS);
            padded(magnitude % WORD_LIMIT, WORD_DIGITS);
        } else {
            putDigits(eightDigits(magnitude), WORD_DIGITS - width);
        }
    }

    private void putDigits(long word, int skipped) {
        WORD.set(bytes, size, (word | ZEROS) >>> (skipped * Byte.SIZE));
        size += WORD_DIGITS - skipped;
    }

    /** A digit in each byte, the first in the lowest. */
    private static long eightDigits(long magnitude) {
        int high = (int) magnitude / 10_000;
        return FOUR_DIGITS[high] | (long) FOUR_DIGITS[(int) magnitude - high * 10_000] << Integer.SIZE;
    }

    private void twoDigits(char before, int number) {
        put(before);
        put('0' + number / 10);
        put('0' + number % 10);
    }

    /** Of a fraction, which keeps one digit. */
    private void dropTrailingZeros() {
        while (bytes[size - 1] == '0' && bytes[size - 2] != '.') {
            size--;
        }
    }

    private void put(int ascii) {
        bytes[size++] = (byte) ascii;
    }

    private void reserve(int textBytes) {
        int needed = size + textBytes + CELL_ROOM;
        if (needed > bytes.length) {
            bytes = Arrays.copyOf(bytes, needed + size / 2);
        }
    }
}
