package org.lamina.sql.block;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.calcite.plan.RelOptSamplingParameters;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Values;
import org.lamina.sql.term.Term;

/** TABLESAMPLE, which keeps each row by chance. SYSTEM does so too: the standard leaves its method open. */
final class Sampling {
    private static final String NAME = "SAMPLE";

    private Sampling() {}

    /** The condition that keeps a row of the given columns. */
    static Term condition(RelOptSamplingParameters sample, List<Term> columns) {
        double rate = sample.sampleRate.doubleValue();
        if (!sample.isRepeatable()) {
            return new Term.Computed(
                    NAME, _ -> ThreadLocalRandom.current().nextDouble() < rate, List.of(), DataType.BOOLEAN);
        }
        // Rows come in no fixed order, so only their values can repeat a choice.
        HashFunction hash = Hashing.murmur3_128(sample.getRepeatableSeed());
        Term.Body chosen = row -> {
            Hasher hasher = hash.newHasher();
            for (Object value : row) {
                String text = value == null ? "" : Values.toText(value);
                hasher.putInt(value == null ? -1 : text.length()).putUnencodedChars(text);
            }
            return new SplittableRandom(hasher.hash().asLong()).nextDouble() < rate;
        };
        return new Term.Computed(NAME, chosen, columns, DataType.BOOLEAN);
    }
}
