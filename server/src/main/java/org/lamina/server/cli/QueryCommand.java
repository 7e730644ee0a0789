package org.lamina.server.cli;

import java.io.IOException;
import java.io.Writer;
import org.jspecify.annotations.Nullable;
import org.lamina.clients.api.Lamina;
import org.lamina.clients.api.Query;
import org.lamina.server.service.Durations;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Answers one query, or without one opens a shell. */
abstract class QueryCommand extends TableCommand {
    @Parameters(
            arity = "0..1",
            paramLabel = "TEXT",
            description =
                    "The query, or - to read it from standard input. Without it, a shell takes statements that end in semicolons.")
    private @Nullable String text;

    @Option(names = "--no-aggregates", description = "Answer from the facts alone.")
    private boolean noAggregates;

    @Option(names = "--explain", description = "Show the engine's queries and what serves them.")
    private boolean explain;

    @Option(names = "--role", paramLabel = "ROLE", description = "See only what this role of the model may.")
    private @Nullable String role;

    @Option(names = "--timeout", paramLabel = "TIME", description = "Give up after so long (30, 90s, 5m).")
    private @Nullable String timeout;

    @Command(description = "Answer a SQL query, or open a shell for SQL.")
    static final class Sql extends QueryCommand {
        Sql(RootCommand root) {
            super(root);
        }

        @Override
        void write(Lamina lamina, Writer out) throws IOException {
            ask(lamina, Query.SQL, false);
        }
    }

    @Command(description = "Answer an MDX query, or open a shell for MDX.")
    static final class Mdx extends QueryCommand {
        @Option(names = "--unique-names", description = "Show members by unique name, not by caption.")
        private boolean uniqueNames;

        Mdx(RootCommand root) {
            super(root);
        }

        @Override
        void write(Lamina lamina, Writer out) throws IOException {
            ask(lamina, Query.MDX, uniqueNames);
        }
    }

    private QueryCommand(RootCommand root) {
        super(root);
    }

    void ask(Lamina lamina, String language, boolean uniqueNames) throws IOException {
        Shell shell = root.shell();
        Double seconds = timeout == null ? null : Durations.parseLimit(timeout).toMillis() / 1000.0;
        Session.Questions questions = (statement, plan, forPeople) ->
                new Query(language, statement, role, noAggregates, plan, forPeople, uniqueNames, seconds);
        Session session = new Session(lamina, questions, format, explain, shell);
        if (text != null) {
            session.answer(text.equals("-") ? TextFiles.read(shell.in(), "the standard input") : text);
        } else if (shell.hasKeyboard()) {
            new Prompt(language, session, Completions.of(language, lamina, role), shell).run();
        } else {
            new PipedInput(session, shell).run(new Script(language));
        }
    }
}
