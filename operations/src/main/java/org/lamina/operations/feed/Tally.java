package org.lamina.operations.feed;

import it.unimi.dsi.fastutil.HashCommon;
import java.math.BigInteger;
import org.lamina.store.file.StoredValues;

/** What one side of a comparison holds in one period. */
final class Tally {
    private long rows;
    private long flagged;
    private long earliest = Long.MAX_VALUE;
    private long checksum;

    // Each column's sum is in two parts, which do not overflow below 2^31 rows.
    private final long[] highSums;
    private final long[] lowSums;

    Tally(int columns) {
        highSums = new long[columns];
        lowSums = new long[columns];
    }

    /** Counts rows without their values. */
    void count(long moment, long more, boolean deleted) {
        earliest = Math.min(earliest, moment);
        if (deleted) {
            flagged += more;
        } else {
            rows += more;
        }
    }

    /** Takes in the values of a row that has been counted. */
    void addValues(long[] values) {
        long hash = 0;
        for (int column = 0; column < highSums.length; column++) {
            long value = values[column];
            hash = mix(hash, value);
            if (value != StoredValues.NULL) {
                highSums[column] += value >> Integer.SIZE;
                lowSums[column] += Integer.toUnsignedLong((int) value);
            }
        }
        checksum += hash;
    }

    long rows() {
        return rows;
    }

    /** With the rows that are flagged as deleted, which a source has not purged. */
    long held() {
        return rows + flagged;
    }

    long earliest() {
        return earliest;
    }

    /** The sum of a column's stored values. */
    BigInteger sum(int column) {
        return BigInteger.valueOf(highSums[column]).shiftLeft(Integer.SIZE).add(BigInteger.valueOf(lowSums[column]));
    }

    boolean matches(Tally other) {
        return rows == other.rows && checksum == other.checksum;
    }

    /** Adds a value to a hash, in which order matters. */
    static long mix(long hash, long value) {
        return HashCommon.murmurHash3(HashCommon.murmurHash3(hash + 1) ^ value);
    }
}
