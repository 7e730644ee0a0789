/** The SOAP envelope: what a request asks for, and how a reply or a fault is wrapped. */
@NullMarked
package org.lamina.xmla.soap;

import org.jspecify.annotations.NullMarked;
