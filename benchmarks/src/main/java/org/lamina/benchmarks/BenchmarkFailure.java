package org.lamina.benchmarks;

/** A run whose figures cannot stand, because an answer was wrong or a step failed. */
public final class BenchmarkFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public BenchmarkFailure(String message) {
        super(message);
    }
}
