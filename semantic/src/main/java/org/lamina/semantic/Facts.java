package org.lamina.semantic;

import java.util.List;
import java.util.Optional;
import org.lamina.engine.query.RowCursor;
import org.lamina.model.cube.Measure;
import org.lamina.model.expression.Expression;

/** The rows of one fact table that the caller may see, for drill-through and for SQL's flat view of a cube. */
public interface Facts {
    String table();

    /** The condition on the table's rows: the role's limits and the restrictions. */
    Expression filter(List<Restriction> restrictions);

    /** A column for each visible level, then one for each visible stored measure. Names are distinct. */
    List<FlatColumn> columns();

    /** An expression of a level's definition, such as its key or a property, if these facts reach the level. */
    Optional<Expression> onFacts(LevelView level, Expression expression);

    RowCursor scan(List<Restriction> restrictions, List<Expression> outputs);

    /** A level's member name, or what a measure aggregates. */
    record FlatColumn(String name, Expression value, Optional<LevelView> level, Optional<Measure.Stored> measure) {}
}
