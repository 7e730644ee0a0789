package org.lamina.xmla.command;

import static org.lamina.xmla.command.Options.invalid;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.lamina.engine.query.Cancellation;
import org.lamina.model.error.LaminaException;

/**
 * A session's transaction, if it has one. Commands are held back until it commits, so a rollback has nothing to undo
 * and a client that goes away leaves no work open. Only locks are taken at once. It is for one thread at a time.
 */
final class Transaction {
    private static final int MOST_COMMANDS = 10_000;

    private final Locks runner;
    private final String session;
    private final List<Command> held = new ArrayList<>();
    private final Set<String> locks = new LinkedHashSet<>();
    /** Transactions nest, and the outermost commits. */
    private int depth;

    private boolean failed;

    Transaction(Locks runner, String session) {
        this.runner = runner;
        this.session = session;
    }

    boolean isOpen() {
        return depth > 0;
    }

    /** Keeps the open transaction from committing a part of what its script meant. */
    void fail() {
        failed = isOpen();
    }

    /** Returns the warnings. */
    List<String> take(Step step, Cancellation cancellation) {
        return switch (step) {
            case Step.Boundary.BEGIN -> {
                depth++;
                yield List.of();
            }
            case Step.Boundary.COMMIT -> commit(cancellation);
            case Step.Boundary.ROLLBACK -> {
                checkOpen();
                end();
                yield List.of();
            }
            case Command command -> isOpen() ? add(command, cancellation) : run(command, cancellation);
        };
    }

    /** Drops what has not been committed, and releases the locks. */
    void end() {
        List<String> ids = List.copyOf(locks);
        depth = 0;
        failed = false;
        held.clear();
        locks.clear();
        // Not the request's cancellation, which may be why the transaction ends.
        ids.forEach(id -> run(new Command.Unlock(id), new Cancellation()));
    }

    private List<String> add(Command command, Cancellation cancellation) {
        if (failed) {
            throw invalid("An earlier command of this transaction failed. Send RollbackTransaction.");
        }
        if (command instanceof Command.Lock lock) {
            // One that the session took before the transaction outlasts it.
            boolean isNew = !runner.isHeld(lock.id(), session);
            List<String> warnings = run(lock, cancellation);
            if (isNew) {
                locks.add(lock.id());
            }
            return warnings;
        }
        if (command instanceof Command.Unlock unlock) {
            if (held.isEmpty()) {
                locks.remove(unlock.id());
                return run(unlock, cancellation);
            }
            // The commands before it are meant to run under the lock.
            locks.add(unlock.id());
        } else if (held.size() < MOST_COMMANDS) {
            held.add(command);
        } else {
            throw invalid("A transaction may have " + MOST_COMMANDS + " commands.");
        }
        return List.of();
    }

    private List<String> commit(Cancellation cancellation) {
        checkOpen();
        if (failed) {
            end();
            throw invalid("The transaction was rolled back, because one of its commands had failed.");
        }
        if (--depth > 0) {
            return List.of();
        }
        List<String> warnings;
        try {
            warnings = held.isEmpty() ? List.of() : runner.run(List.copyOf(held), session, cancellation);
        } catch (RuntimeException | Error failure) {
            endAfter(failure);
            throw failure;
        }
        try {
            end();
        } catch (LaminaException e) {
            throw new LaminaException(e.code(), "The transaction committed, but Unlock failed: " + e.getMessage(), e);
        }
        return warnings;
    }

    /** Ends it without hiding the failure that is the reason. */
    void endAfter(Throwable failure) {
        try {
            end();
        } catch (LaminaException e) {
            failure.addSuppressed(e);
        }
    }

    private List<String> run(Command command, Cancellation cancellation) {
        return runner.run(List.of(command), session, cancellation);
    }

    private void checkOpen() {
        if (!isOpen()) {
            throw invalid("No transaction is open.");
        }
    }
}
