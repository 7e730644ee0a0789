/** The work behind the commands and the HTTP API, done on a data folder in this process. */
@NullMarked
package org.lamina.server.service;

import org.jspecify.annotations.NullMarked;
