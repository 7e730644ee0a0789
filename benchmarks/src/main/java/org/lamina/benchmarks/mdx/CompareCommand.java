package org.lamina.benchmarks.mdx;

import java.io.IOException;
import java.io.PrintWriter;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "mdx-compare",
        description = "Puts random nested MDX queries to two XMLA servers, and lists where they differ.")
public final class CompareCommand implements Callable<Integer> {
    private final PrintWriter out;

    @Parameters(
            arity = "2",
            paramLabel = "URL",
            description =
                    "The two XMLA addresses. The first is the reference: names are read from it, and a query that it refuses is skipped.")
    private List<URI> addresses = List.of();

    @Option(names = "--catalog", description = "Default: ${DEFAULT-VALUE}.")
    private String catalog = "FoodMart";

    @Option(names = "--cube", description = "Default: ${DEFAULT-VALUE}.")
    private String cube = "Sales";

    @Option(
            names = "--seed",
            description = "That of the first query; each further one has the next. Default: ${DEFAULT-VALUE}.")
    private long seed = 1;

    @Option(names = "--queries", description = "Default: ${DEFAULT-VALUE}.")
    private int queries = 500;

    @Option(names = "--timeout", paramLabel = "SECONDS", description = "For one query. Default: ${DEFAULT-VALUE}.")
    private int timeout = 30;

    public CompareCommand(PrintWriter out) {
        this.out = out;
    }

    @Override
    public Integer call() {
        XmlaClient first = new XmlaClient(addresses.get(0), catalog, Duration.ofSeconds(timeout));
        XmlaClient second = new XmlaClient(addresses.get(1), catalog, Duration.ofSeconds(timeout));
        try {
            return compare(first, second) == 0 ? 0 : 1;
        } catch (IOException e) {
            throw new LaminaException(ErrorCode.SOURCE_FAILED, "A server gave no answer: " + e, e);
        }
    }

    private int compare(XmlaClient first, XmlaClient second) throws IOException {
        Vocabulary vocabulary = Vocabulary.discover(first, cube);
        int different = 0;
        int refused = 0;
        for (long each = seed; each < seed + queries; each++) {
            String mdx = RandomQueries.draw(vocabulary, each);
            Optional<String> difference;
            try {
                Answer answer = first.answer(mdx);
                refused += answer.fault().isPresent() ? 1 : 0;
                difference = answer.fault().isPresent() ? Optional.empty() : answer.difference(second.answer(mdx));
            } catch (SocketTimeoutException e) {
                difference = Optional.of("a server took over " + timeout + " s");
            }
            if (difference.isPresent()) {
                different++;
                out.println("seed " + each + ": " + difference.get() + "\n  " + mdx);
            }
        }
        out.println((queries - different - refused) + " answered alike, " + refused + " refused by the first, "
                + different + " differ");
        return different;
    }
}
