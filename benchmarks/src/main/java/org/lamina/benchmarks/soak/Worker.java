package org.lamina.benchmarks.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.time.Duration;
import org.lamina.engine.Engine;
import org.lamina.operations.Operations;
import org.lamina.operations.request.Request;
import org.lamina.operations.request.RunListener;
import org.lamina.operations.request.Settings;
import org.lamina.store.Store;
import org.lamina.store.run.Outcome;

/**
 * The process that gets killed. It hosts operations as the {@code lamina} command does, but goes on from one to the
 * next, so that most of its life is spent on the store and not on starting Java. It answers each line of standard input
 * with an outcome: the first by opening the store, and the others by carrying out a {@link Step}.
 */
public final class Worker {
    static final String OPEN = "OPEN";

    private Worker() {}

    /** Takes the data folder and the folder of the steps' files. */
    public static void main(String[] arguments) throws IOException {
        BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        System.out.println("started");
        if (orders.readLine() == null) {
            return;
        }
        try (Store store = Store.open(Path.of(arguments[0]));
                Engine engine = new Engine();
                Operations operations = new Operations(store, engine, Settings.defaults())) {
            System.out.println(Outcome.DONE.name());
            for (String line = orders.readLine(); line != null; line = orders.readLine()) {
                Request request = Step.parse(line).request(Path.of(arguments[1]));
                System.out.println(operations
                        .prepare(request, Duration.ofMinutes(1), RunListener.NONE)
                        .run()
                        .orThrow()
                        .outcome()
                        .name());
            }
        }
    }
}
