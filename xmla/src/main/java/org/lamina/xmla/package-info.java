/** The XMLA protocol: one request in, one reply out, with no transport. */
@NullMarked
package org.lamina.xmla;

import org.jspecify.annotations.NullMarked;
