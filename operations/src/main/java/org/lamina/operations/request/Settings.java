package org.lamina.operations.request;

import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;
import org.lamina.store.snapshot.Snapshot;

/**
 * What operations take from the process that hosts them.
 *
 * @param environment the values for {@code ${NAME}} in a source's settings
 * @param deployCheck sees the staged snapshot of a deploy, and throws to refuse it
 * @param firstRetryDelay the pause after a source's first transient error; each further one doubles it
 */
public record Settings(
        Map<String, String> environment,
        Consumer<Snapshot> deployCheck,
        Duration firstRetryDelay,
        FolderAccess folders) {
    public Settings {
        environment = Map.copyOf(environment);
    }

    public static Settings defaults() {
        return new Settings(System.getenv(), snapshot -> {}, Duration.ofMillis(500), FolderAccess.ANYWHERE);
    }

    /** Leaves out the environment, which may hold secrets. */
    @Override
    public String toString() {
        return "Settings";
    }
}
