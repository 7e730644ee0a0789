package org.lamina.server.cli;

import java.io.IOException;
import java.io.Writer;
import org.jspecify.annotations.Nullable;
import org.lamina.clients.api.Lamina;
import org.lamina.clients.api.Query;
import org.lamina.server.output.Format;
import org.lamina.server.output.PlainLines;
import org.lamina.server.service.Durations;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Answers one query. */
abstract class QueryCommand extends TableCommand {
    @Parameters(paramLabel = "TEXT", description = "The query, or - to read it from standard input.")
    private String text = "";

    @Option(names = "--no-aggregates", description = "Answer from the facts alone.")
    private boolean noAggregates;

    @Option(names = "--explain", description = "Show the engine's queries and what serves them.")
    private boolean explain;

    @Option(names = "--role", paramLabel = "ROLE", description = "See only what this role of the model may.")
    private @Nullable String role;

    @Option(names = "--timeout", paramLabel = "TIME", description = "Give up after so long (30, 90s, 5m).")
    private @Nullable String timeout;

    @Command(description = "Answer a SQL query.")
    static final class Sql extends QueryCommand {
        Sql(RootCommand root) {
            super(root);
        }

        @Override
        void write(Lamina lamina, Writer out) throws IOException {
            ask(lamina, Query.SQL, false, out);
        }
    }

    @Command(description = "Answer an MDX query.")
    static final class Mdx extends QueryCommand {
        @Option(names = "--unique-names", description = "Show members by unique name, not by caption.")
        private boolean uniqueNames;

        Mdx(RootCommand root) {
            super(root);
        }

        @Override
        void write(Lamina lamina, Writer out) throws IOException {
            ask(lamina, Query.MDX, uniqueNames, out);
        }
    }

    private QueryCommand(RootCommand root) {
        super(root);
    }

    void ask(Lamina lamina, String language, boolean uniqueNames, Writer out) throws IOException {
        String statement = text.equals("-") ? TextFiles.read(root.shell().in(), "the standard input") : text;
        boolean forPeople = format == Format.TABLE;
        Double seconds = timeout == null ? null : Durations.parseLimit(timeout).toMillis() / 1000.0;
        Query query = new Query(language, statement, role, noAggregates, explain, forPeople, uniqueNames, seconds);
        lamina.ask(query, explain && forPeople ? new PlainLines(out) : format.printer(out));
    }
}
