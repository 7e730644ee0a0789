package org.lamina.xmla.command;

/** One entry of a script: a command, or a boundary of the transaction that commands run in. */
sealed interface Step permits Command, Step.Boundary {
    enum Boundary implements Step {
        BEGIN,
        COMMIT,
        ROLLBACK
    }
}
