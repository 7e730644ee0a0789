/** The data and model that {@code lamina demo} shows. */
@NullMarked
package org.lamina.server.demo;

import org.jspecify.annotations.NullMarked;
