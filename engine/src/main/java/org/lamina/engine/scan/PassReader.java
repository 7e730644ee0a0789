package org.lamina.engine.scan;

import org.lamina.engine.expression.Rows;
import org.lamina.engine.filter.BlockSelector;
import org.lamina.engine.group.Grouper;
import org.lamina.engine.query.Cancellation;

/** One thread's way from segments to its groups. */
public final class PassReader {
    private final Grouper grouper;
    private final Cancellation cancellation;
    private final BlockSelector selector = new BlockSelector();

    public PassReader(Grouper grouper, Cancellation cancellation) {
        this.grouper = grouper;
        this.cancellation = cancellation;
    }

    public void read(Pass pass, int fromBlock, int toBlock) {
        for (int block = fromBlock; block < toBlock; block++) {
            cancellation.check();
            Rows rows = selector.select(pass.source(), block);
            if (rows.count() > 0) {
                grouper.add(rows, pass.feeds());
            }
        }
    }
}
