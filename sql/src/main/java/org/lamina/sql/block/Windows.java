package org.lamina.sql.block;

import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.lamina.sql.function.RexTerms;
import org.lamina.sql.function.Session;
import org.lamina.sql.term.Term;
import org.lamina.sql.term.Terms;

/** Builds the block of a select list that has window functions. */
final class Windows implements RexTerms.Surroundings {
    private final Blocks blocks;
    private final int id;
    private final Block input;
    private final List<WindowCall> calls = new ArrayList<>();

    Windows(Blocks blocks, int id, Block input) {
        this.blocks = blocks;
        this.id = id;
        this.input = input;
    }

    Block project(List<RexNode> items) {
        List<Term> outputs = new RexTerms(Terms.slots(id, input.outputs()), this).of(items);
        return Block.of(new Source.Windowed(id, input, List.copyOf(calls)), outputs);
    }

    @Override
    public Term resolve(RexNode node, RexTerms terms) {
        if (!(node instanceof RexOver over)) {
            return blocks.resolve(node, terms);
        }
        WindowCall call = WindowCall.of(over, blocks.terms(input.outputs()));
        if (!calls.contains(call)) {
            calls.add(call);
        }
        return new Term.Slot(
                id,
                input.outputs().size() + calls.indexOf(call),
                over.getAggOperator().getName(),
                call.type());
    }

    @Override
    public Session session() {
        return blocks.session();
    }

    @Override
    public LocalDateTime now() {
        return blocks.now();
    }
}
