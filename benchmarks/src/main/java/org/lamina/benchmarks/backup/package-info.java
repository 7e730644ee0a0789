/** Backup and restore, beside an export and import. */
@NullMarked
package org.lamina.benchmarks.backup;

import org.jspecify.annotations.NullMarked;
