/** XMLA sessions, which outlive a request. */
@NullMarked
package org.lamina.xmla.session;

import org.jspecify.annotations.NullMarked;
