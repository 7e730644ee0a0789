/** The properties that a request may set and that the server reports. */
@NullMarked
package org.lamina.xmla.property;

import org.jspecify.annotations.NullMarked;
