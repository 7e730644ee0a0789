package org.lamina.semantic.view;

import java.util.List;
import java.util.Optional;
import org.lamina.engine.query.RowCursor;
import org.lamina.engine.query.RowQuery;
import org.lamina.model.cube.Cube;
import org.lamina.model.cube.Level;
import org.lamina.model.expression.Expression;
import org.lamina.model.expression.Expressions;
import org.lamina.semantic.Facts;
import org.lamina.semantic.LevelView;
import org.lamina.semantic.Restriction;
import org.lamina.semantic.cell.CellReader;
import org.lamina.semantic.cell.Queries;
import org.lamina.semantic.cell.Question;

/** The rows of one part's facts under a grant. */
record GrantedFacts(
        Cube part, List<Facts.FlatColumn> columns, GrantedDimensions dimensions, CellReader reader, Queries queries)
        implements Facts {
    @Override
    public String table() {
        return part.fact();
    }

    @Override
    public Expression filter(List<Restriction> restrictions) {
        return Expressions.and(List.of(
                reader.condition(part, dimensions.rowQuestion(List.of(), restrictions)),
                reader.condition(part, new Question(List.of(), dimensions.hiddenDefaults(), List.of()))));
    }

    @Override
    public Optional<Expression> onFacts(LevelView level, Expression expression) {
        GrantedHierarchy hierarchy = GrantedHierarchy.of(level.hierarchy());
        List<Level> reached = hierarchy.axis().levelsIn(part);
        int height = hierarchy.height(level);
        if (height == 0 || height > reached.size()) {
            return Optional.empty();
        }
        return hierarchy
                .axis()
                .dimensionIn(part)
                .filter(dimension -> dimension.bridge().isEmpty())
                .flatMap(dimension -> level.definition()
                        .orElseThrow()
                        .counterpart(expression, reached.get(height - 1))
                        .map(dimension::onFacts));
    }

    @Override
    public RowCursor scan(List<Restriction> restrictions, List<Expression> outputs) {
        return queries.scan(new RowQuery(table(), filter(restrictions), outputs));
    }
}
