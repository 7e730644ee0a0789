package org.lamina.store.file;

/** The names and numbers that the writer and the reader of a column file share. */
final class FileFormat {
    static final int VERSION = 1;
    static final String MAGIC = "ARROW1";

    static final String VERSION_KEY = "lamina.format";
    static final String ID_KEY = "lamina.id";
    /** The extent of everything before the footer's checksum. */
    static final String BODY_KEY = "lamina.body";

    static final String ROWS_KEY = "lamina.rows";
    static final String ATTACHMENT_PREFIX = "lamina.attachment.";

    static final String ENCODING_KEY = "lamina.encoding";
    static final String FRAME_ENCODING = "frame";
    static final String MIN_KEY = "lamina.min";
    static final String MAX_KEY = "lamina.max";
    static final String NULLS_KEY = "lamina.nulls";
    static final String EXTENT_KEY = "lamina.extent";

    private FileFormat() {}
}
