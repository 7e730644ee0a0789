/** What callers ask of operations, and what they get back. */
@NullMarked
package org.lamina.operations.request;

import org.jspecify.annotations.NullMarked;
