package org.lamina.engine.expression;

import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import org.lamina.engine.query.MemoryBudget;

/** Codes for the texts that expressions compute, shared by the threads of one query. */
final class ComputedTexts implements Decoder {
    private static final int BYTES_PER_ENTRY = 64;

    private final Object2IntOpenHashMap<String> codes = new Object2IntOpenHashMap<>();
    private final List<String> texts = new ArrayList<>();
    private final MemoryBudget budget;

    ComputedTexts(MemoryBudget budget) {
        this.budget = budget;
    }

    synchronized long code(String text) {
        int code = codes.getOrDefault(text, -1);
        if (code < 0) {
            budget.reserve(BYTES_PER_ENTRY + 2L * text.length());
            code = texts.size();
            codes.put(text, code);
            texts.add(text);
        }
        return code;
    }

    @Override
    public synchronized Object decode(long stored) {
        return texts.get((int) stored);
    }
}
