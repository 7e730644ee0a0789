package org.lamina.engine.group;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.lamina.engine.expression.KeyTable;
import org.lamina.engine.query.MemoryBudget;

/** Numbers the keys that occur from 0, in order of arrival. */
public abstract class GroupTable {
    /** Clearing an array of this many keys costs less than hashing a few blocks. */
    private static final long ALWAYS_DIRECT = 1 << 16;

    private static final long MOST_DIRECT = 1 << 23;

    public abstract int size();

    abstract long word(int group, int word);

    /** Writes each key's group number, adding the keys that are new. */
    abstract void number(long[][] words, int count, int[] groups);

    /** The kind of table that suits the keys and the number of rows that may come. */
    static GroupTable of(GroupKeys keys, long expectedRows, MemoryBudget budget) {
        if (keys.width() == 0) {
            return new Single();
        }
        boolean direct = keys.space() <= Math.clamp(8 * expectedRows, ALWAYS_DIRECT, MOST_DIRECT);
        return direct ? new Direct((int) keys.space(), budget) : new Hashed(new KeyTable(keys.width(), budget));
    }

    /** With no keys there is one group, whether or not a row comes. Group numbers stay zero. */
    private static final class Single extends GroupTable {
        @Override
        public int size() {
            return 1;
        }

        @Override
        long word(int group, int word) {
            throw new IndexOutOfBoundsException(word);
        }

        @Override
        void number(long[][] words, int count, int[] groups) {}
    }

    private static final class Direct extends GroupTable {
        /** A key's group plus one. */
        private final int[] groupOfKey;

        private final IntArrayList keys = new IntArrayList();

        Direct(int space, MemoryBudget budget) {
            budget.reserve(2L * space * Integer.BYTES);
            groupOfKey = new int[space];
        }

        @Override
        public int size() {
            return keys.size();
        }

        @Override
        long word(int group, int word) {
            return keys.getInt(group);
        }

        @Override
        void number(long[][] words, int count, int[] groups) {
            long[] packed = words[0];
            // Without a call inside, the common loop keeps everything in registers.
            int anyNew = 0;
            for (int i = 0; i < count; i++) {
                groups[i] = groupOfKey[(int) packed[i]] - 1;
                anyNew |= groups[i];
            }
            if (anyNew < 0) {
                addNew(packed, count, groups);
            }
        }

        private void addNew(long[] packed, int count, int[] groups) {
            for (int i = 0; i < count; i++) {
                if (groups[i] < 0) {
                    int key = (int) packed[i];
                    if (groupOfKey[key] == 0) {
                        keys.add(key);
                        groupOfKey[key] = keys.size();
                    }
                    groups[i] = groupOfKey[key] - 1;
                }
            }
        }
    }

    private static final class Hashed extends GroupTable {
        private final KeyTable keys;

        Hashed(KeyTable keys) {
            this.keys = keys;
        }

        @Override
        public int size() {
            return keys.size();
        }

        @Override
        long word(int group, int word) {
            return keys.word(group, word);
        }

        @Override
        void number(long[][] words, int count, int[] groups) {
            for (int i = 0; i < count; i++) {
                groups[i] = keys.add(words, i);
            }
        }
    }
}
