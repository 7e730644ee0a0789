package org.lamina.loader.request;

import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/** How a load is recognised when it comes again. */
public sealed interface Identity {
    /** A source whose content was appended or reversed before is a repeat. The other modes always apply. */
    record ByContent() implements Identity {}

    /** The sources are one batch, which commits once. The same id with other content or another mode is refused. */
    record ById(String id) implements Identity {
        public ById {
            if (id.isBlank()) {
                throw new LaminaException(ErrorCode.INVALID_REQUEST, "A batch id cannot be empty.");
            }
        }
    }

    /**
     * A source is known by its name. An unchanged one is a repeat, and a changed one takes the place of its earlier rows.
     * Where two sources give the same key, the later one wins.
     */
    record ByPath() implements Identity {}
}
