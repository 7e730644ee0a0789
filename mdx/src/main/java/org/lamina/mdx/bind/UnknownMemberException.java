package org.lamina.mdx.bind;

import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/** A name that may be right once other rows are loaded, unlike that of a measure or a dimension. */
public final class UnknownMemberException extends LaminaException {
    private static final long serialVersionUID = 1L;

    UnknownMemberException(String message) {
        super(ErrorCode.INVALID_QUERY, message);
    }
}
