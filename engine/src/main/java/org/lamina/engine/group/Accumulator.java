package org.lamina.engine.group;

import java.util.Arrays;
import java.util.Optional;
import org.lamina.engine.query.ResultColumn;
import org.lamina.model.type.DataType;

/** One aggregation's running value for each group. */
public abstract class Accumulator {
    /** The memory that a group takes, at most. */
    static final int BYTES_PER_GROUP = 17;

    /** Makes room for groups below the given number. */
    abstract void grow(int capacity);

    /** Adds each row's value to its group. */
    abstract void add(int[] groups, long[] values, int count);

    /** As {@link #add}, for rows that all belong to one group. The array of groups is free to be filled. */
    void addToOne(int group, int[] groups, long[] values, int count) {
        Arrays.fill(groups, 0, count, group);
        add(groups, values, count);
    }

    /** Adds values that {@link #partials} gave for other rows. */
    void addPartials(int[] groups, long[] partials, int count) {
        add(groups, partials, count);
    }

    /** Adds another thread's accumulator of the same kind, whose groups have other numbers here. */
    abstract void absorb(Accumulator other, int[] groupOfOther);

    /** One long per group for an aggregate to store, or empty if some group needs more. */
    public abstract Optional<long[]> partials(int groups);

    public abstract ResultColumn result(DataType type);
}
