package org.lamina.model.error;

/** The kind of a failure. Each protocol edge turns it into an exit status, a SQLSTATE or a fault. */
public enum ErrorCode {
    /** The model has a mistake. */
    INVALID_MODEL,
    /** A command or request names something that does not exist, or asks for something contradictory. */
    INVALID_REQUEST,
    /** A query cannot be parsed or bound. */
    INVALID_QUERY,
    /** Rows to be loaded are malformed or do not fit the table. */
    BAD_INPUT,
    /** A value cannot be computed: overflow, division by zero, a failed cast. */
    BAD_VALUE,
    /** A file or database to load from cannot be read. */
    SOURCE_FAILED,
    /** A query needs facts of a month that is in an archive. */
    ARCHIVED,
    /** Another run holds a lock that this one needs. */
    LOCKED,
    /** The store changed in a way that the run relied on it not to. */
    CONFLICT,
    CANCELLED,
    /** A stated limit on size, memory or time was passed. */
    LIMIT_EXCEEDED,
    /** The store cannot be read or written. */
    STORE_FAILED,
    /** A stored file is missing, cut or altered. */
    STORE_DAMAGED,
    /** The store was written by a later Lamina. */
    STORE_TOO_NEW
}
