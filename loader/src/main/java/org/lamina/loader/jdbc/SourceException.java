package org.lamina.loader.jdbc;

import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientException;
import java.util.regex.Pattern;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/** A source database failed. The driver's exception is left behind, since its text may hold a password. */
public final class SourceException extends LaminaException {
    private static final long serialVersionUID = 1L;

    /** A lost connection, a deadlock or serialization failure, too many clients, a lock timeout, a restart. */
    private static final Pattern TRANSIENT_STATE = Pattern.compile("08...|40...|53300|55P03|57P0[1235]");

    private final boolean mayPass;

    SourceException(Login login, String action, SQLException failure) {
        super(
                ErrorCode.SOURCE_FAILED,
                "Source " + login.source() + " failed to " + action + ": " + login.redact(describe(failure)));
        this.mayPass = failure instanceof SQLTransientException
                || failure instanceof SQLRecoverableException
                || TRANSIENT_STATE
                        .matcher(String.valueOf(failure.getSQLState()))
                        .matches();
    }

    /** Whether trying again may succeed. */
    public boolean isTransient() {
        return mayPass;
    }

    private static String describe(SQLException failure) {
        // A pool's timeout says only that it waited, and its cause says why.
        Throwable telling = failure.getCause() instanceof SQLException cause ? cause : failure;
        return String.valueOf(telling.getMessage()).strip().replaceAll("\\s+", " ");
    }
}
