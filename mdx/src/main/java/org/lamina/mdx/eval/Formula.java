package org.lamina.mdx.eval;

import com.google.common.base.Suppliers;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.lamina.mdx.space.Tree;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/** The expressions of a calculated member, bound when they are first needed. */
public final class Formula {
    /** A formula that has called itself this often goes on a row at a time, so that no cell is computed twice. */
    private static final int BLOCK_DEPTH = 8;

    private static final int MAX_DEPTH = 20_000;

    /**
     * A formula with its names resolved.
     *
     * @param properties by name in capitals
     * @param mentioned the members whose format it may take: those that the value names, in their order
     * @param steppedTimes the time hierarchies in which it steps from one member to another
     * @param aggregated the set, if the value is no more than its Aggregate
     */
    public record Bound(
            ScalarExpr value,
            Map<String, ScalarExpr> properties,
            LongList mentioned,
            Set<Tree> steppedTimes,
            Optional<SetExpr> aggregated) {}

    private final String name;
    private final Supplier<Bound> binding;
    private final Map<IntList, Scalars> known = new HashMap<>();
    private final Set<IntList> underWay = new HashSet<>();
    private int depth;

    public Formula(String name, Supplier<Bound> binding) {
        this.name = name;
        this.binding = Suppliers.memoize(binding::get);
    }

    public Bound bound() {
        return binding.get();
    }

    Scalars evaluate(Block block) {
        ScalarExpr value = bound().value();
        if (depth == MAX_DEPTH) {
            throw new LaminaException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The formula of " + name + " calls itself more than " + MAX_DEPTH + " deep.");
        }
        depth++;
        try {
            return depth <= BLOCK_DEPTH ? value.shared().evaluate(block) : recurse(value, block);
        } finally {
            depth--;
        }
    }

    private Scalars recurse(ScalarExpr value, Block block) {
        Scalars values = new Scalars(block.size());
        for (int row = 0; row < block.size(); row++) {
            IntList key = block.key(value.reads(), row);
            Scalars result = known.get(key);
            if (result == null) {
                if (!underWay.add(key)) {
                    throw new LaminaException(
                            ErrorCode.BAD_VALUE,
                            "The formula of " + name + " never ends: a cell depends on its own value.");
                }
                try {
                    result = value.evaluate(Block.of(block.row(row)));
                } finally {
                    underWay.remove(key);
                }
                known.put(key, result);
            }
            values.copy(row, result, 0);
        }
        return values;
    }
}
