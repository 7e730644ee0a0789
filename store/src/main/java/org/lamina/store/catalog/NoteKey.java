package org.lamina.store.catalog;

/**
 * Names a note: a small text about a table that commits with its data, such as a watermark or a batch's record.
 *
 * @param kind groups the notes that one feature keeps
 */
public record NoteKey(String table, String kind, String name) {}
