package org.lamina.sql.block;

import java.util.List;
import java.util.function.Supplier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;
import org.lamina.model.table.Table;
import org.lamina.model.type.DataType;
import org.lamina.sql.term.Term;
import org.lamina.sql.term.Terms;

/** Rows that a block reads. A stored table's fields are {@link Term.Read}s, and any other's are {@link Term.Slot}s. */
public sealed interface Source {
    /** Unique in the statement. */
    int id();

    record Stored(int id, Table table) implements Source {}

    /** Rows that are held in memory: VALUES, or a system table. */
    record Listed(int id, String name, Supplier<List<List<@Nullable Object>>> rows) implements Source {}

    /** A block's outputs, perhaps sorted and cut. */
    record Derived(int id, Block input, List<SortKey> order, long offset, long fetch) implements Source {
        public static final long ALL = Long.MAX_VALUE;

        public boolean isCut() {
            return offset > 0 || fetch != ALL;
        }
    }

    /**
     * Its slots are the keys, then the calls, then the number of the row's grouping set.
     *
     * @param sets for each grouping set, the positions of its keys
     */
    record Grouped(int id, Block input, List<Term> keys, List<ImmutableBitSet> sets, List<SetFunction> calls)
            implements Source {
        public Grouped(int id, Block input, List<Term> keys, List<SetFunction> calls) {
            this(id, input, keys, List.of(ImmutableBitSet.range(keys.size())), calls);
        }

        /** Whether it has just the one set of all its keys. */
        public boolean isPlain() {
            return sets.size() == 1 && sets.get(0).cardinality() == keys.size();
        }

        public Term keySlot(int position) {
            return Terms.slot(id, position, keys.get(position));
        }

        public Term callSlot(int position) {
            SetFunction call = calls.get(position);
            return new Term.Slot(id, keys.size() + position, call.label(), call.type());
        }

        public Term setSlot() {
            return new Term.Slot(id, keys.size() + calls.size(), "grouping set", DataType.BIGINT);
        }
    }

    /** Its slots are the block's outputs, then the calls. */
    record Windowed(int id, Block input, List<WindowCall> calls) implements Source {}

    /** A UNION, INTERSECT or EXCEPT of blocks whose outputs have the slots' types. */
    record Combined(int id, SqlKind kind, boolean all, List<Block> inputs) implements Source {
        public boolean isUnionAll() {
            return kind == SqlKind.UNION && all;
        }
    }

    /** Its slots are the columns, each a field of one side. */
    record FullJoin(int id, Source left, Source right, List<Term> on, List<Term> columns) implements Source {}
}
