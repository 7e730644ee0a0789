/** The processing commands of Analysis Services: read, grouped into transactions, and handed to a runner. */
@NullMarked
package org.lamina.xmla.command;

import org.jspecify.annotations.NullMarked;
