package org.lamina.mdx;

import java.util.List;
import org.lamina.mdx.result.MdxResult;
import org.lamina.semantic.Catalog;

/** Answers MDX statements. One instance serves any number of threads. */
@SuppressWarnings("DoNotCallSuggester")
public final class MdxService {
    public MdxResult execute(MdxRequest request) {
        throw new UnsupportedOperationException();
    }

    /** Runs a query, and describes each engine query that it took and the aggregates or facts that served it. */
    public String explain(MdxRequest request) {
        throw new UnsupportedOperationException();
    }

    public CubeCalculations calculations(Catalog catalog, String cube, MdxSession session) {
        throw new UnsupportedOperationException();
    }

    /** Every function and operator, by name. */
    public List<FunctionInfo> functions() {
        return List.of();
    }
}
