package org.lamina.xmla.command;

import static org.lamina.xmla.command.Options.invalid;

import java.util.ArrayList;
import java.util.List;
import org.lamina.engine.query.Cancellation;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.xmla.soap.Envelope;
import org.lamina.xmla.soap.Namespaces;
import org.lamina.xmla.xml.Element;
import org.lamina.xmla.xml.XmlWriter;

/**
 * Answers the processing commands of one session, a request at a time. Every failure is thrown, and so becomes a fault:
 * Analysis Services reports late ones inside a normal reply, where schedulers overlook them.
 */
public final class Processing {
    private final CommandRunner runner;
    private final String session;
    private final boolean lasting;
    private final Transaction transaction;
    private boolean ended;

    /** A lasting session outlives its request. */
    public Processing(Locks runner, String session, boolean lasting) {
        this.runner = runner;
        this.session = session;
        this.lasting = lasting;
        transaction = new Transaction(runner, session);
    }

    /** Writes the result, once nothing can fail any more. */
    public synchronized void answer(Element command, Cancellation cancellation, XmlWriter xml) {
        if (ended) {
            throw new LaminaException(ErrorCode.CANCELLED, "The session has ended.");
        }
        boolean wasOpen = transaction.isOpen();
        Script script;
        List<List<String>> warnings;
        try {
            script = Script.read(command);
            warnings = switch (script.kind()) {
                case SINGLE -> List.of(take(script.steps().getFirst(), cancellation));
                case TRANSACTIONAL_BATCH -> together(script.steps(), cancellation);
                case SEPARATE_BATCH -> separately(script.steps(), cancellation);
            };
            if (!lasting && transaction.isOpen()) {
                throw invalid("BeginTransaction needs a session, or a CommitTransaction in its Batch.");
            }
        } catch (RuntimeException | Error failure) {
            if (wasOpen) {
                transaction.fail();
            } else {
                transaction.endAfter(failure);
            }
            throw failure;
        }
        if (script.kind() != Script.Kind.SINGLE) {
            xml.start("results").attribute("xmlns", Namespaces.MULTIPLE_RESULTS);
        }
        warnings.forEach(each -> Envelope.writeEmptyRoot(xml, each));
    }

    /** Keeps the open transaction from committing, after any request of the session has failed. */
    public synchronized void noteRefusal() {
        transaction.fail();
    }

    /** Waits for a running command, so that no lock is taken after the session's have been released. */
    public synchronized void end() {
        if (!ended) {
            ended = true;
            runner.sessionEnded(session);
        }
    }

    private List<String> take(Step step, Cancellation cancellation) {
        cancellation.check();
        return transaction.take(step, cancellation);
    }

    private List<List<String>> together(List<Step> steps, Cancellation cancellation) {
        List<List<String>> warnings = new ArrayList<>();
        if (steps.isEmpty()) {
            return warnings;
        }
        take(Step.Boundary.BEGIN, cancellation);
        for (Step step : steps) {
            warnings.add(new ArrayList<>(take(step, cancellation)));
            if (!transaction.isOpen()) {
                take(Step.Boundary.BEGIN, cancellation);
            }
        }
        warnings.getLast().addAll(take(Step.Boundary.COMMIT, cancellation));
        return warnings;
    }

    private List<List<String>> separately(List<Step> steps, Cancellation cancellation) {
        List<List<String>> warnings = new ArrayList<>();
        List<String> report = new ArrayList<>();
        LaminaException last = null;
        for (int i = 0; i < steps.size(); i++) {
            try {
                warnings.add(take(steps.get(i), cancellation));
            } catch (LaminaException failure) {
                transaction.fail();
                last = failure;
                report.add("Command %s of %s failed: %s".formatted(i + 1, steps.size(), failure.getMessage()));
                if (failure.code() == ErrorCode.CANCELLED) {
                    report.add("No later command was run.");
                    break;
                }
            }
        }
        if (last != null) {
            report.add("Commands of the batch that succeeded: " + warnings.size() + ".");
            throw new LaminaException(last.code(), String.join("\n", report), last);
        }
        return warnings;
    }
}
