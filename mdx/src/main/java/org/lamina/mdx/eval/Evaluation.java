package org.lamina.mdx.eval;

import static java.util.Objects.requireNonNull;

import java.time.LocalDateTime;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.lamina.engine.query.Cancellation;
import org.lamina.mdx.space.Existence;
import org.lamina.mdx.space.Ref;
import org.lamina.mdx.space.Space;
import org.lamina.mdx.space.Subcube;
import org.lamina.mdx.space.Tree;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/** Everything that one statement keeps while it is evaluated. One thread uses it. */
public final class Evaluation {
    private static final int MAX_CURSOR_SLOTS = 512;
    private static final int MAX_REMEMBERED_INTEGERS = 16_000_000;
    private static final int INTEGERS_PER_ENTRY = 64;

    private final Space space;
    private final Cancellation cancellation;
    private final LocalDateTime now;
    private final Existence existence;
    private final Subcube subcube;
    private final FactCache facts;
    private final CellReader cells;
    private final Sieve sieve;
    private final Map<Long, Formula> formulas = new HashMap<>();
    private @Nullable Block slicer;
    private int cursorSlots;
    private double remembered;

    /** Iterations over fewer cells than {@code sparseFrom} visit them all, and larger ones start from the facts. */
    public Evaluation(Space space, Cancellation cancellation, LocalDateTime now, int sparseFrom) {
        this.space = space;
        this.cancellation = cancellation;
        this.now = now;
        existence = new Existence(space);
        subcube = new Subcube(space, existence);
        facts = new FactCache(space, subcube);
        cells = new CellReader(this);
        sieve = new Sieve(this, sparseFrom);
    }

    public Space space() {
        return space;
    }

    public Existence existence() {
        return existence;
    }

    public Subcube subcube() {
        return subcube;
    }

    public FactCache facts() {
        return facts;
    }

    public CellReader cells() {
        return cells;
    }

    public Sieve sieve() {
        return sieve;
    }

    /** When the statement started, in the model's time zone. */
    public LocalDateTime now() {
        return now;
    }

    public void checkCancelled() {
        cancellation.check();
    }

    public void define(Tree tree, int member, Formula formula) {
        formulas.put(Ref.of(tree, member), formula);
    }

    /** The member must be calculated. */
    public Formula formula(Tree tree, int member) {
        return requireNonNull(formulas.get(Ref.of(tree, member)));
    }

    /** The default members of the cube itself. */
    public Block cubeDefaults() {
        return Block.of(space.trees().stream().mapToInt(Tree::defaultMember).toArray());
    }

    /** The default members within the subselects. */
    public Block defaults() {
        return Block.of(space.trees().stream().mapToInt(subcube::defaultMember).toArray());
    }

    /** Where axes and named sets are evaluated: the WHERE clause, once that is known. */
    public Block slicer() {
        return slicer == null ? defaults() : slicer;
    }

    public void setSlicer(Block context) {
        slicer = context;
    }

    /** What a cell can depend on. */
    public BitSet everySlot() {
        BitSet slots = new BitSet();
        slots.set(0, space.trees().size() + MAX_CURSOR_SLOTS);
        return slots;
    }

    int newSlot() {
        if (cursorSlots == MAX_CURSOR_SLOTS) {
            throw new LaminaException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "A statement can ask for the current tuple of at most " + MAX_CURSOR_SLOTS / 2 + " sets.");
        }
        return space.trees().size() + cursorSlots++;
    }

    /** Whether there is room to remember a value that holds so many integers. If so, it is taken. */
    boolean mayRemember(double integers) {
        boolean fits = remembered + integers < MAX_REMEMBERED_INTEGERS;
        remembered += fits ? integers + INTEGERS_PER_ENTRY : 0;
        return fits;
    }
}
