package org.lamina.xmla.command;

/** What a Process command does to its object and all that the object contains. */
public enum ProcessType {
    /** Drops and reloads. */
    FULL("ProcessFull"),
    /** Does only what is missing. */
    DEFAULT("ProcessDefault"),
    /** Adds what is new. */
    ADD("ProcessAdd"),
    /** Reads a dimension again. */
    UPDATE("ProcessUpdate"),
    /** Reloads, and need not build aggregates. */
    DATA("ProcessData"),
    /** Builds aggregates and indexes. */
    INDEXES("ProcessIndexes"),
    /** Empties. */
    CLEAR("ProcessClear");

    private final String xmlName;

    ProcessType(String xmlName) {
        this.xmlName = xmlName;
    }

    public String xmlName() {
        return xmlName;
    }
}
