package org.lamina.mdx;

import com.google.common.base.Joiner;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.lamina.engine.query.CubeQuery;
import org.lamina.mdx.bind.FunctionTable;
import org.lamina.mdx.query.Answer;
import org.lamina.mdx.query.CubeScope;
import org.lamina.mdx.query.DrillThrough;
import org.lamina.mdx.result.MdxResult;
import org.lamina.mdx.space.Added;
import org.lamina.mdx.space.MemberNames;
import org.lamina.mdx.space.Ref;
import org.lamina.mdx.space.Tree;
import org.lamina.mdx.syntax.Definition;
import org.lamina.mdx.syntax.MdxText;
import org.lamina.mdx.syntax.Node;
import org.lamina.mdx.syntax.Position;
import org.lamina.mdx.syntax.Segment;
import org.lamina.mdx.syntax.Select;
import org.lamina.mdx.syntax.Statement;
import org.lamina.model.Names;
import org.lamina.model.expression.Expressions;
import org.lamina.semantic.CubeView;
import org.lamina.semantic.QueryTrace;
import org.lamina.semantic.UniqueNames;

/** Carries out one request. */
final class StatementRun {
    private final MdxRequest request;
    private final FunctionTable functions;
    private final int sparseFrom;

    StatementRun(MdxRequest request, FunctionTable functions, int sparseFrom) {
        this.request = request;
        this.functions = functions;
        this.sparseFrom = sparseFrom;
    }

    MdxResult execute() {
        switch (MdxText.statement(request.text())) {
            case Statement.Query query -> {
                return new Answer(open(query.select()), query);
            }
            case Statement.DrillThrough drill -> {
                return new DrillThrough(open(drill.query().select()), drill);
            }
            case Statement.Create create -> create(create.definitions());
            case Statement.Drop drop -> drop(drop);
            // Every statement reads the latest snapshot, so there is nothing to refresh.
            case Statement.Refresh refresh -> CubeScope.find(request.catalog(), refresh.cube());
        }
        return new MdxResult.Done();
    }

    String explain() {
        request.catalog().checkMayExplain();
        if (!(MdxText.statement(request.text()) instanceof Statement.Query query)) {
            throw Position.START.error("Only a SELECT can be explained.");
        }
        CubeScope cube = open(query.select());
        int earlier = cube.space().cube().trace().size();
        int cells = new Answer(cube, query).cellCount();
        List<QueryTrace> traces = cube.space().cube().trace();
        return "Cells: " + cells + "\nEngine queries: " + (traces.size() - earlier) + "\n"
                + traces.stream().skip(earlier).map(StatementRun::describe).collect(Collectors.joining());
    }

    private static String describe(QueryTrace trace) {
        CubeQuery query = trace.query();
        return "Engine aggregation of " + query.table()
                + clause("where", query.filter().equals(Expressions.TRUE) ? List.of() : List.of(query.filter()))
                + clause("group by", query.groupBy())
                + clause("compute", query.measures())
                + clause("reads", List.of(trace.report()))
                + "\n";
    }

    private static String clause(String name, List<?> items) {
        return items.isEmpty() ? "" : "\n    " + name + " " + Joiner.on(", ").join(items);
    }

    CubeCalculations calculations(String cubeName) {
        CubeView view = cubeNamed(cubeName);
        List<Definition> ofSession = request.session().definitions(view.name());
        CubeScope cube = open(view, ofSession);
        return new CalculationList(cube).list(ofSession);
    }

    List<NamedMember> members(String cubeName, List<String> names) {
        CubeView view = cubeNamed(cubeName);
        MemberLookup lookup = new MemberLookup(open(view, request.session().definitions(view.name())));
        return names.stream().flatMap(name -> lookup.find(name).stream()).toList();
    }

    private CubeView cubeNamed(String name) {
        return CubeScope.find(
                request.catalog(), new Segment(Segment.Spelling.BRACKETED, List.of(name), Position.START));
    }

    /** Returns the number of cubes. */
    int check() {
        List<CubeView> cubes = request.catalog().cubes();
        cubes.forEach(view -> new CalculationList(open(view, List.of())).check());
        return cubes.size();
    }

    private void create(List<Definition> written) {
        CubeView view = cubeOf(written.stream().map(Definition::name).toList());
        List<Definition> created = written.stream()
                .map(each -> new Definition(each.kind(), withoutCube(each.name()), each.formula(), each.properties()))
                .toList();
        request.session().change(view.name(), definitions -> {
            CubeScope before = open(view, List.copyOf(definitions.values()));
            for (Definition definition : created) {
                if (definitions.putIfAbsent(
                                key(before, definition.kind() == Definition.Kind.MEMBER, definition.name()), definition)
                        != null) {
                    throw definition
                            .lastSegment()
                            .position()
                            .error("This session already has " + Segment.join(definition.name()) + ". Drop it first.");
                }
            }
            open(view, List.copyOf(definitions.values())).declarations().check(created, Added.Origin.SESSION);
        });
    }

    private void drop(Statement.Drop drop) {
        List<List<Segment>> names =
                drop.names().stream().map(Node.Path::segments).toList();
        CubeView view = cubeOf(names);
        request.session().change(view.name(), definitions -> {
            CubeScope before = open(view, List.copyOf(definitions.values()));
            for (List<Segment> name : names) {
                if (definitions.remove(key(before, drop.members(), withoutCube(name))) == null) {
                    throw name.getLast()
                            .position()
                            .error("This session has no " + (drop.members() ? "member " : "set ")
                                    + Segment.join(withoutCube(name)) + ".");
                }
            }
            // What is left must not depend on what has gone.
            List<Definition> left = List.copyOf(definitions.values());
            open(view, left).declarations().check(left, Added.Origin.SESSION);
        });
    }

    private static String key(CubeScope cube, boolean ofMember, List<Segment> name) {
        String own = UniqueNames.quote(name.getLast().name());
        if (!ofMember) {
            return Names.fold(own);
        }
        long parent = cube.declarations().parent(name, Added.Origin.SESSION);
        Tree tree = cube.space().treeOf(parent);
        return Names.fold((Ref.isNull(parent) ? tree.uniqueName() : MemberNames.uniqueName(tree, Ref.number(parent)))
                + "." + own);
    }

    /** The one cube with which each name starts. */
    private CubeView cubeOf(List<List<Segment>> names) {
        Segment first = names.get(0).get(0);
        for (List<Segment> name : names) {
            if (name.size() < 2 || !name.get(0).names(first.name())) {
                throw name.get(0)
                        .position()
                        .error("Each name must start with the same cube, as in [Sales].[Measures].[Margin].");
            }
        }
        Optional<Segment> named = first.names("CURRENTCUBE") ? Optional.empty() : Optional.of(first);
        return CubeScope.find(request.catalog(), request.session().cube(named).orElse(first));
    }

    private static List<Segment> withoutCube(List<Segment> name) {
        return name.subList(1, name.size());
    }

    private CubeScope open(Select select) {
        Segment name = request.session()
                .cube(select.cube())
                .orElseThrow(() -> select.position().error("FROM needs the name of a cube."));
        CubeView view = CubeScope.find(request.catalog(), name);
        return open(view, request.session().definitions(view.name()));
    }

    private CubeScope open(CubeView view, List<Definition> ofSession) {
        return CubeScope.open(request.catalog(), view, functions, request.parameters(), ofSession, sparseFrom);
    }
}
