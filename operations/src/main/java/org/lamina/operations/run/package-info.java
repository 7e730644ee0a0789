/** What every run shares: its log row, its locks, its commits and its cancellation. */
@NullMarked
package org.lamina.operations.run;

import org.jspecify.annotations.NullMarked;
