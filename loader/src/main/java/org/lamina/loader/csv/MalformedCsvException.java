package org.lamina.loader.csv;

/** A fault in a file's layout, at a byte whose line has yet to be counted. */
final class MalformedCsvException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final long position;

    MalformedCsvException(long position, String why) {
        super(why, null, false, false);
        this.position = position;
    }

    long position() {
        return position;
    }
}
