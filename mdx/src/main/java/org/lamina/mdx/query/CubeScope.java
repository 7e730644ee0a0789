package org.lamina.mdx.query;

import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import org.lamina.mdx.bind.Declarations;
import org.lamina.mdx.bind.FunctionTable;
import org.lamina.mdx.bind.Scope;
import org.lamina.mdx.eval.Evaluation;
import org.lamina.mdx.space.Added;
import org.lamina.mdx.space.Space;
import org.lamina.mdx.syntax.Definition;
import org.lamina.mdx.syntax.Segment;
import org.lamina.model.error.Suggestions;
import org.lamina.semantic.Catalog;
import org.lamina.semantic.CubeView;

/** A cube opened for one statement, with the calculations of its model and of a session declared. */
public record CubeScope(Scope scope, Declarations declarations) {
    public static CubeScope open(
            Catalog catalog,
            CubeView cube,
            FunctionTable functions,
            Map<String, Object> parameters,
            List<Definition> ofSession,
            int sparseFrom) {
        LocalDateTime now = LocalDateTime.now(catalog.model().timezone());
        Scope scope = new Scope(
                new Evaluation(new Space(cube), catalog.context().cancellation(), now, sparseFrom),
                functions,
                parameters);
        Declarations declarations = new Declarations(scope);
        declarations.addModel(!catalog.seesTables());
        declarations.add(ofSession, Added.Origin.SESSION);
        return new CubeScope(scope, declarations);
    }

    public static CubeView find(Catalog catalog, Segment name) {
        return catalog.findCube(name.name())
                .orElseThrow(() -> name.position()
                        .error("There is no cube " + name + "."
                                + Suggestions.didYouMean(
                                        name.name(),
                                        catalog.cubes().stream()
                                                .map(CubeView::name)
                                                .toList())));
    }

    public Evaluation evaluation() {
        return scope.evaluation();
    }

    public Space space() {
        return evaluation().space();
    }
}
