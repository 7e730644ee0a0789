package org.lamina.model.table;

/**
 * The column that tells which rows of a source are new. Distances along it count seconds for a timestamp, days for a
 * date, and units for a number.
 *
 * @param lookback how far before the stored watermark each run starts to read
 * @param window how much of a catch-up is committed at once: a distance, or a number of rows
 * @param reconciledDays how many of the latest days have their rows counted in the source after each run
 */
public record Watermark(String column, long lookback, long window, boolean windowInRows, int reconciledDays) {}
