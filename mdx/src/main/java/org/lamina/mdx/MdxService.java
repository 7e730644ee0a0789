package org.lamina.mdx;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.lamina.engine.query.Cancellation;
import org.lamina.mdx.bind.FunctionDefinition;
import org.lamina.mdx.bind.FunctionTable;
import org.lamina.mdx.bind.Parameter;
import org.lamina.mdx.function.Functions;
import org.lamina.mdx.result.MdxResult;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.semantic.Catalog;

/** Answers MDX statements. One instance serves any number of threads. */
public final class MdxService {
    /** Below this many cells, visiting them all costs less than first finding those that have facts. */
    private static final int SPARSE_FROM = 250_000;

    /** Formulas may recurse thousands deep. Memory is taken only as far as they do. */
    private static final long STACK_BYTES = 512L << 20;

    private final FunctionTable functions = Functions.table();
    private final int sparseFrom;
    private final ExecutorService threads = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(null, work, "mdx", STACK_BYTES);
        thread.setDaemon(true);
        return thread;
    });

    public MdxService() {
        this(SPARSE_FROM);
    }

    MdxService(int sparseFrom) {
        this.sparseFrom = sparseFrom;
    }

    public MdxResult execute(MdxRequest request) {
        return run(request, StatementRun::execute);
    }

    /** Runs a query, and describes each engine query that it took and the aggregates or facts that served it. */
    public String explain(MdxRequest request) {
        return run(request, StatementRun::explain);
    }

    /** Fails if a formula of the model is wrong whatever rows are loaded. It may name members that do not exist yet. */
    public void check(Catalog catalog) {
        run(MdxRequest.of(catalog, ""), StatementRun::check);
    }

    /** A role is not shown those that name what it may not see. */
    public CubeCalculations calculations(Catalog catalog, String cube, MdxSession session) {
        return run(MdxRequest.of(catalog, "").withSession(session), run -> run.calculations(cube));
    }

    /** The members that the names lead to in a query, in their order. A name of nothing is left out. */
    public List<NamedMember> members(Catalog catalog, String cube, MdxSession session, List<String> names) {
        return run(MdxRequest.of(catalog, "").withSession(session), run -> run.members(cube, names));
    }

    /** Every function and operator by name, once for each list of arguments that it takes. */
    public List<FunctionInfo> functions() {
        List<FunctionInfo> all = new ArrayList<>();
        for (FunctionDefinition function : functions.all()) {
            List<Parameter> parameters = function.parameters();
            for (int count = 0; count <= parameters.size(); count++) {
                if (function.takes(count)) {
                    Lists.cartesianProduct(parameters.stream()
                                    .limit(count)
                                    .map(Parameter::titles)
                                    .toList())
                            .forEach(titles -> all.add(new FunctionInfo(
                                    function.name(),
                                    function.syntax(),
                                    function.description(),
                                    titles,
                                    function.result().title())));
                }
            }
        }
        return all;
    }

    /** Returns only when the work has ended, as the caller may then let go of the snapshot. */
    private <T> T run(MdxRequest request, Function<StatementRun, T> work) {
        Future<T> result = threads.submit(() -> work.apply(new StatementRun(request, functions, sparseFrom)));
        Cancellation cancellation = request.catalog().context().cancellation();
        Duration limit = request.timeout().orElse(ChronoUnit.CENTURIES.getDuration());
        try {
            try {
                return result.get(limit.toMillis(), TimeUnit.MILLISECONDS);
            } catch (TimeoutException late) {
                cancellation.cancel(
                        "The query was stopped at its time limit of " + limit.toMillis() / 1000.0 + " seconds.");
            } catch (InterruptedException interrupted) {
                cancellation.cancel("The query was cancelled.");
                Thread.currentThread().interrupt();
            }
            return requireNonNull(Uninterruptibles.getUninterruptibly(result));
        } catch (ExecutionException failure) {
            throw explained(requireNonNull(failure.getCause()));
        }
    }

    private static RuntimeException explained(Throwable failure) {
        if (failure instanceof StackOverflowError) {
            return new LaminaException(ErrorCode.LIMIT_EXCEEDED, "The statement nests or recurses too deeply.");
        }
        if (failure instanceof OutOfMemoryError) {
            return new LaminaException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The query needs more memory than there is. Ask for fewer cells, or give Lamina a larger heap (JAVA_OPTS=-Xmx...).",
                    failure);
        }
        Throwables.throwIfUnchecked(failure);
        return new IllegalStateException(failure);
    }
}
