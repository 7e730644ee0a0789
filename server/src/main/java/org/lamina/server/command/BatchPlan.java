package org.lamina.server.command;

import static org.lamina.server.command.ProcessingObjects.invalid;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.lamina.model.table.Table;
import org.lamina.operations.request.BatchStep;
import org.lamina.server.command.ProcessingObjects.Part;
import org.lamina.store.snapshot.Snapshot;
import org.lamina.xmla.command.Command;
import org.lamina.xmla.command.ProcessType;
import org.lamina.xmla.command.Target;

/** Turns the Process and MergePartitions commands of one transaction into the steps of one batch. */
final class BatchPlan {
    private final Snapshot snapshot;
    private final ProcessingObjects objects;
    private final List<BatchStep> steps = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();

    BatchPlan(Snapshot snapshot) {
        this.snapshot = snapshot;
        this.objects = new ProcessingObjects(snapshot.model());
    }

    ProcessingObjects objects() {
        return objects;
    }

    List<BatchStep> steps() {
        return steps;
    }

    List<String> warnings() {
        return warnings;
    }

    void add(Command.Process process) {
        List<Part> parts = objects.parts(process.target());
        if (process.type() != ProcessType.ADD && parts.stream().anyMatch(Part::isIncrement)) {
            throw invalid(process.type().xmlName() + " applies to a month, not to a day's increment.");
        }
        switch (process.type()) {
            case FULL, DATA, UPDATE -> read(BatchStep.Action.REPROCESS, parts);
            case DEFAULT, ADD -> read(BatchStep.Action.PROCESS, parts);
            case INDEXES -> parts.forEach(part -> add(BatchStep.Action.MERGE, part));
            case CLEAR -> parts.forEach(part -> add(BatchStep.Action.CLEAR, part));
        }
    }

    void add(Command.MergePartitions merge) {
        Part target = objects.parts(merge.target()).getFirst();
        if (target.isIncrement()) {
            throw invalid("The Target of MergePartitions must be a month, such as 2024-01.");
        }
        for (Target.Partition source : merge.sources()) {
            Part part = objects.parts(source).getFirst();
            if (!part.isIncrement()
                    || (target.month().isPresent() && !part.month().equals(target.month()))) {
                throw invalid("'" + source.partition() + "' cannot be merged into '"
                        + merge.target().partition()
                        + "'. A Source is a day of the Target's month: months are never joined.");
            }
            add(BatchStep.Action.MERGE, part);
        }
    }

    private void read(BatchStep.Action action, List<Part> parts) {
        List<String> unfed = parts.stream()
                .map(Part::table)
                .filter(table -> table.feed().isEmpty())
                .map(Table::name)
                .toList();
        if (!unfed.isEmpty()) {
            String problem =
                    "The model has no 'from:' for " + String.join(", ", unfed) + ", so there is nothing to read.";
            if (unfed.size() == parts.size()) {
                throw invalid(problem);
            }
            warnings.add(problem);
        }
        // Analysis Services, too, processes the dimensions that a cube needs and that are not processed yet.
        objects.dimensionsOf(parts).stream()
                .filter(part -> part.table().feed().isPresent()
                        && isEmptyByNow(part.table().name()))
                .forEach(part -> add(BatchStep.Action.PROCESS, part));
        parts.stream().filter(part -> part.table().feed().isPresent()).forEach(part -> add(action, part));
    }

    private boolean isEmptyByNow(String table) {
        return steps.reversed().stream()
                .filter(step -> step.table().equals(table) && step.action() != BatchStep.Action.MERGE)
                .findFirst()
                .map(step -> step.action() == BatchStep.Action.CLEAR)
                .orElseGet(() -> snapshot.table(table).rows() == 0);
    }

    /** Scripts name a table once for each of its dimensions. Reading it again would change nothing. */
    private void add(BatchStep.Action action, Part part) {
        BatchStep step = new BatchStep(action, part.table().name(), part.month());
        Optional<BatchStep> last = steps.reversed().stream()
                .filter(earlier -> earlier.table().equals(step.table()))
                .findFirst();
        if (!last.equals(Optional.of(step))) {
            steps.add(step);
        }
    }
}
