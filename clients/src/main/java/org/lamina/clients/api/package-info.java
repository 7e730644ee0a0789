/** The Java client of the HTTP API, and the values that it exchanges with a server. */
@NullMarked
package org.lamina.clients.api;

import org.jspecify.annotations.NullMarked;
