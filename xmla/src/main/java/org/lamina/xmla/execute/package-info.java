/** Runs the statement of an Execute and writes its result. */
@NullMarked
package org.lamina.xmla.execute;

import org.jspecify.annotations.NullMarked;
