package org.lamina.server.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.lamina.clients.api.Operation;
import org.lamina.clients.api.Query;
import org.lamina.clients.api.RunStatus;
import org.lamina.server.LaminaServer;
import org.lamina.server.demo.FoodMart;
import org.lamina.server.output.Format;
import org.lamina.store.Store;
import org.lamina.store.snapshot.SnapshotLease;
import picocli.CommandLine.Command;

@Command(description = "Load FoodMart day by day, merge it, show a few answers, and serve.")
final class DemoCommand extends ServeCommand {
    DemoCommand(RootCommand root) {
        super(root);
    }

    @Override
    int prepare(LaminaServer server) throws IOException {
        Shell shell = root.shell();
        FoodMart foodMart = new FoodMart(root.folder());
        requireNoOtherModel(server.store(), foodMart);
        foodMart.unpack();
        Path model = foodMart.modelFile();
        Map<String, Operation> steps = new LinkedHashMap<>();
        steps.put("Deploying " + model, new Operation.Deploy(model.toString(), TextFiles.read(model), false, false));
        steps.put(
                "Loading 1997 over JDBC, with a commit for each day",
                new Operation.Process(List.of(), null, true, false));
        steps.put("Merging the days into months", new Operation.Merge(FoodMart.FACTS, null));
        RunFollower follower = new RunFollower(server.lamina(), shell);
        for (Map.Entry<String, Operation> step : steps.entrySet()) {
            shell.say(step.getKey() + "...");
            RunStatus status = follower.follow(step.getValue(), Duration.ZERO);
            if (status.error() != null) {
                return follower.conclude(status);
            }
        }
        for (Query question : FoodMart.QUESTIONS) {
            shell.print("\n" + question.text() + "\n\n");
            server.lamina().ask(question, Format.TABLE.printer(shell.out()));
        }
        shell.print("");
        return ExitStatus.DONE;
    }

    private static void requireNoOtherModel(Store store, FoodMart foodMart) {
        store.tryPin().ifPresent(pinned -> {
            try (SnapshotLease lease = pinned) {
                if (!lease.snapshot().deployed().file().path().equals(foodMart.modelFile())) {
                    throw RootCommand.wrongCall("The store in " + store.folder() + " holds the model "
                            + lease.snapshot().model().name()
                            + ", which the demo would replace. Give the demo another folder with --data.");
                }
            }
        });
    }
}
