package org.lamina.model.expression;

import org.lamina.model.table.Table;
import org.lamina.model.table.Tables;

/** Turns the SQL text of a row expression in a model into an {@link Expression}. */
@FunctionalInterface
public interface ExpressionCompiler {
    /**
     * Compiles text whose names are columns of the table, or paths such as {@code product_id.weight}.
     *
     * @throws LaminaException saying what is wrong with the text; the caller adds file and line
     */
    Expression compile(String sql, Table table, Tables tables);
}
