package org.lamina.engine.expression;

import org.lamina.model.expression.ColumnPath;
import org.lamina.model.expression.Expression;
import org.lamina.store.dictionary.Dictionary;
import org.lamina.store.snapshot.TableSnapshot;

/** What compiling an expression needs to know of its table and of the tables that it reaches. */
public interface TableInputs {
    TableSnapshot table();

    /** The values of an input whose first column is coded, by that column's code. */
    long[] valuesByCode(Expression.Input input);

    /** The dictionary of the text column at the end of a path. */
    Dictionary dictionary(ColumnPath path);
}
