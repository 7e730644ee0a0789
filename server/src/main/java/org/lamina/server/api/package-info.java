/** What the server answers at each path: the HTTP API, XMLA, JDBC and the health check. */
@NullMarked
package org.lamina.server.api;

import org.jspecify.annotations.NullMarked;
