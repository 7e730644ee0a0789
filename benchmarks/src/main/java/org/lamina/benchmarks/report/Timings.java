package org.lamina.benchmarks.report;

import com.google.common.math.Quantiles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The times that one thing took. */
public final class Timings {
    private final List<Double> millis = new ArrayList<>();

    public void add(Duration time) {
        millis.add(time.toNanos() / 1e6);
    }

    public double medianMillis() {
        return Quantiles.median().compute(millis);
    }

    public double minimumMillis() {
        return Collections.min(millis);
    }

    public double maximumMillis() {
        return Collections.max(millis);
    }
}
