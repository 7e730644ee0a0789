package org.lamina.loader.request;

/** How many segments a merge took out and put in, and the rows in them. All are zero if there was nothing to do. */
public record MergeResult(int segmentsBefore, int segmentsAfter, long rows) {}
