package org.lamina.operations.feed;

import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.lamina.loader.jdbc.Login;
import org.lamina.loader.jdbc.SourceException;
import org.lamina.loader.jdbc.SourceSession;
import org.lamina.model.table.Feed;
import org.lamina.model.table.Source;
import org.lamina.model.table.Table;
import org.lamina.model.yaml.SourceSecrets;
import org.lamina.operations.run.Run;

/** One run's access to source databases. */
public final class Sources {
    private static final int ATTEMPTS = 5;

    private final Run run;
    private final Map<Source, Login> logins = new HashMap<>();
    private final Map<Source, SourceSession> sessions = new ConcurrentHashMap<>();

    public Sources(Run run) {
        this.run = run;
        run.onCancel(() -> sessions.values().forEach(SourceSession::cancel));
    }

    /**
     * Does work in one transaction of each source that it reads. After a transient error it starts over, so it has to
     * close what it has staged.
     */
    public <T> T reading(Supplier<T> work) {
        Duration delay = run.services().settings().firstRetryDelay();
        for (int attempt = 1; ; attempt++) {
            try {
                return work.get();
            } catch (SourceException e) {
                run.cancellation().check();
                if (!e.isTransient() || attempt == ATTEMPTS) {
                    throw e;
                }
                run.notice(e.getMessage() + " Trying again, attempt " + (attempt + 1) + " of " + ATTEMPTS + ".");
            } finally {
                sessions.values().forEach(SourceSession::close);
                sessions.clear();
            }
            run.pause(delay);
            delay = delay.multipliedBy(2);
        }
    }

    /** The table's feed, if it has one. A database is asked what its table looks like. */
    public Optional<TableFeed> feedOf(Table table, boolean dropPurged) {
        return table.feed()
                .map(feed -> feed instanceof Feed.FromFiles files
                        ? new FileFeed(table, files.glob(), run, dropPurged)
                        : reading(() -> new JdbcFeed(table, (Feed.FromJdbc) feed, run, this, dropPurged)));
    }

    /** For work inside {@link #reading}. */
    SourceSession session(Source source) {
        return sessions.computeIfAbsent(
                source, _ -> run.services().pools().open(logins.computeIfAbsent(source, this::login)));
    }

    private Login login(Source source) {
        Path modelFile =
                run.services().latest(snapshot -> snapshot.deployed().file().path());
        return Login.of(
                SourceSecrets.restore(source, modelFile),
                run.services().settings().environment());
    }
}
