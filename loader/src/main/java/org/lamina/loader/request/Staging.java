package org.lamina.loader.request;

import java.time.Duration;
import org.lamina.engine.query.Cancellation;
import org.lamina.store.Transaction;

/**
 * The transaction that work is staged into, and the caller's hold on that work.
 *
 * @param lockWait how long to wait for a month that turns out to need rewriting while another run has it
 */
public record Staging(Transaction transaction, Duration lockWait, Cancellation cancellation, Progress progress) {}
