package org.lamina.server.service;

import java.time.Duration;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import org.lamina.clients.api.Query;
import org.lamina.engine.query.QueryContext;
import org.lamina.store.snapshot.Snapshot;

/**
 * What holds for every query of one process.
 *
 * @param timeout the longest that a query may take, whatever it asks for
 */
public record QuerySettings(boolean useAggregates, boolean useCache, Optional<Duration> timeout) {
    public static final QuerySettings DEFAULT = new QuerySettings(true, true, Optional.empty());

    public QueryContext context(Snapshot snapshot) {
        return QueryContext.on(snapshot).withAggregates(useAggregates).withCache(useCache);
    }

    QuerySettings narrowedBy(Query query) {
        Optional<Duration> asked =
                Optional.ofNullable(query.timeoutSeconds()).map(seconds -> Duration.ofMillis((long) (seconds * 1000)));
        return new QuerySettings(
                useAggregates && !query.noAggregates(),
                useCache && !query.explain(),
                Stream.concat(timeout.stream(), asked.stream()).min(Comparator.naturalOrder()));
    }
}
