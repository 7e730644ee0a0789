/** A small HTTP server on Netty whose handlers are plain blocking code. */
@NullMarked
package org.lamina.server.http;

import org.jspecify.annotations.NullMarked;
