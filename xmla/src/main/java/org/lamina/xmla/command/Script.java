package org.lamina.xmla.command;

import static org.lamina.xmla.command.Options.invalid;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.lamina.xmla.xml.Element;

/** The steps of one request. All are read before any runs, so that a refused option leaves nothing half done. */
record Script(Kind kind, List<Step> steps) {
    enum Kind {
        SINGLE,
        TRANSACTIONAL_BATCH,
        /** Each command commits alone, and a failure does not stop the rest. */
        SEPARATE_BATCH
    }

    private static final Set<String> SHARED_OPTIONS =
            Set.of("Bindings", "DataSource", "DataSourceView", "ErrorConfiguration");

    Script {
        steps = List.copyOf(steps);
    }

    static Script read(Element command) {
        if (!command.name().equals("Batch")) {
            return new Script(Kind.SINGLE, List.of(StepReader.read(command)));
        }
        // What a command affects is always brought up to date in its commit, so either value of that option is met.
        checkAttributes(command, "Transaction", "ProcessAffectedObjects");
        boolean transactional =
                Options.flag("Transaction", command.attribute("Transaction").orElse("true"));
        List<Step> steps = new ArrayList<>();
        for (Element child : command.children()) {
            if (child.name().equals("Parallel")) {
                if (!transactional) {
                    throw invalid("Parallel needs a Batch with Transaction=\"true\".");
                }
                // Each command uses all cores, so they run in turn, which keeps to any maximum.
                checkAttributes(child, "MaxParallel", "maxParallel");
                child.children().forEach(inner -> steps.add(step(child, inner)));
            } else if (SHARED_OPTIONS.contains(child.name())) {
                Options.checkEmpty(command, child);
            } else {
                steps.add(step(command, child));
            }
        }
        return new Script(transactional ? Kind.TRANSACTIONAL_BATCH : Kind.SEPARATE_BATCH, steps);
    }

    private static Step step(Element parent, Element command) {
        if (Set.of("Statement", "Cancel", "Batch", "Parallel").contains(command.name())) {
            throw invalid("A " + parent.name() + " cannot hold a " + command.name() + ".");
        }
        return StepReader.read(command);
    }

    private static void checkAttributes(Element element, String... known) {
        element.attributes().keySet().stream()
                .filter(name -> !List.of(known).contains(name))
                .sorted()
                .findFirst()
                .ifPresent(name -> {
                    throw Options.unsupported(element, name);
                });
    }
}
