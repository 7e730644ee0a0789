/** Turns a Mondrian 3 schema, and the database that it describes, into the text of a model. */
@NullMarked
package org.lamina.model.mondrian;

import org.jspecify.annotations.NullMarked;
