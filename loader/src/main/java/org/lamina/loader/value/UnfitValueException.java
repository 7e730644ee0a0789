package org.lamina.loader.value;

/** A value does not fit its column. The message continues a sentence that starts with the value. */
public final class UnfitValueException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public UnfitValueException(String why) {
        super(why, null, false, false);
    }
}
