/** Reads a model from YAML, and names the file and line of each mistake. */
@NullMarked
package org.lamina.model.yaml;

import org.jspecify.annotations.NullMarked;
