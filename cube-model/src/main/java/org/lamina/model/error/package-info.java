/** The one exception that reaches users, and help for writing its messages. */
@NullMarked
package org.lamina.model.error;

import org.jspecify.annotations.NullMarked;
