package org.lamina.semantic;

import org.lamina.engine.query.CubeQuery;
import org.lamina.engine.query.ScanReport;

/** An engine query, and the aggregates or facts that served it. */
public record QueryTrace(CubeQuery query, ScanReport report) {}
