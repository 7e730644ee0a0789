package org.lamina.engine.query;

import java.util.List;

/** The groups that have rows, in no particular order. */
public record CubeResult(int rowCount, List<ResultColumn> keys, List<ResultColumn> measures, ScanReport report) {
    public CubeResult {
        keys = List.copyOf(keys);
        measures = List.copyOf(measures);
    }
}
