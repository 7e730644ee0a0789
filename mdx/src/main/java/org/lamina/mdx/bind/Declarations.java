package org.lamina.mdx.bind;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMap;
import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.lamina.mdx.eval.Category;
import org.lamina.mdx.eval.Formula;
import org.lamina.mdx.eval.RefExpr;
import org.lamina.mdx.eval.ScalarExpr;
import org.lamina.mdx.eval.SetExpr;
import org.lamina.mdx.space.Added;
import org.lamina.mdx.space.Ref;
import org.lamina.mdx.space.Space;
import org.lamina.mdx.space.Tree;
import org.lamina.mdx.syntax.Definition;
import org.lamina.mdx.syntax.MdxText;
import org.lamina.mdx.syntax.Node;
import org.lamina.mdx.syntax.Position;
import org.lamina.mdx.syntax.Segment;
import org.lamina.model.cube.CalculatedMember;
import org.lamina.model.cube.Kpi;
import org.lamina.model.cube.Measure;
import org.lamina.model.cube.NamedSet;
import org.lamina.model.cube.Presentation;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.semantic.CubeView;
import org.lamina.semantic.UniqueNames;

/** Brings the calculated members and named sets of the model, a session and a query into a {@link Scope}. */
public final class Declarations {
    private static final String FORMAT_STRING = "FORMAT_STRING";

    /** A calculated member, with its formula if the model defines it. */
    public record Declared(Tree tree, int member, String formula) {}

    private record Source(Node formula, List<Definition.Assignment> properties) {}

    private final Scope scope;
    private final Space space;
    private final List<Declared> declared = new ArrayList<>();
    private final Set<Integer> ofKpis = new HashSet<>();

    public Declarations(Scope scope) {
        this.scope = scope;
        space = scope.evaluation().space();
    }

    /** The name of the measure that holds a part of a KPI, such as its Goal. */
    public static String kpiMeasure(String kpi, String part) {
        return kpi + " " + part;
    }

    public static Presentation presentation(Definition definition) {
        Map<String, Node> properties = properties(definition);
        return new Presentation(
                literal(properties.get("CAPTION")).or(() -> literal(properties.get("MEMBER_CAPTION"))),
                literal(properties.get("DESCRIPTION")),
                literal(properties.get("DISPLAY_FOLDER")),
                literal(properties.get("VISIBLE"))
                        .filter(Set.of("0", "false")::contains)
                        .isEmpty());
    }

    /** Whether this is one of the measures that hold the parts of KPIs, which no set of members lists. */
    public boolean isOfKpi(Declared member) {
        return member.tree().isMeasures() && ofKpis.contains(member.member());
    }

    public List<Declared> members() {
        return Collections.unmodifiableList(declared);
    }

    /** A role may hide the parent of a calculated member, and with it the member. */
    public void addModel(boolean mayHideMembers) {
        CubeView cube = space.cube();
        for (Measure measure : cube.measures()) {
            int number = addMeasure(measure);
            if (measure.name().equals(cube.defaultMeasure().name())) {
                space.setDefaultMeasure(number);
            }
        }
        cube.internalMeasures().forEach(measure -> scope.makeInternal(addMeasure(measure)));
        cube.calculations().kpis().forEach(this::addKpi);
        for (CalculatedMember member : cube.calculations().members()) {
            Node written = MdxText.expression(member.name(), Position.startOf("the name " + member.name()));
            if (!(written instanceof Node.Path path)) {
                throw written.position().error("This is not the name of a member.");
            }
            parentInModel(path.segments(), mayHideMembers)
                    .ifPresent(parent -> addOfModel(
                            space.treeOf(parent),
                            Ref.number(parent),
                            path.segments().getLast().name(),
                            member));
        }
        for (NamedSet set : cube.calculations().sets()) {
            Supplier<SetExpr> binding =
                    () -> new Binder(scope, Added.Origin.MODEL, true).set(parse(set.mdx(), "the set " + set.name()));
            scope.declare(
                    new NamedSetValue(scope.evaluation(), set.name(), false, binding),
                    Added.Origin.MODEL,
                    segment(set.name()));
        }
        if (mayHideMembers) {
            scope.limit();
        }
    }

    public void add(List<Definition> definitions, Added.Origin origin) {
        for (Definition definition : definitions) {
            scope.parameters().collect(definition.formula());
            if (definition.kind() == Definition.Kind.MEMBER) {
                addMember(definition, origin);
            } else {
                boolean isStatic = definition.kind() == Definition.Kind.STATIC_SET;
                Supplier<SetExpr> binding = () -> new Binder(scope, origin, !isStatic).set(definition.formula());
                Segment name = definition.lastSegment();
                scope.declare(new NamedSetValue(scope.evaluation(), name.name(), isStatic, binding), origin, name);
            }
        }
    }

    /** Binds definitions that were added, whether or not anything names them. */
    public void check(List<Definition> definitions, Added.Origin origin) {
        for (Definition definition : definitions) {
            Segment name = definition.lastSegment();
            if (definition.kind() == Definition.Kind.MEMBER) {
                long parent = parent(definition.name(), origin);
                Tree tree = space.treeOf(parent);
                scope.evaluation()
                        .formula(tree, scope.member(tree, Ref.number(parent), name.name(), origin))
                        .bound();
            } else {
                scope.bindSet(name, origin);
            }
        }
        scope.bindMentioned();
    }

    /** The tree and parent of a calculated member of this name. One that names no hierarchy is a measure. */
    public long parent(List<Segment> name, Added.Origin origin) {
        if (name.size() == 1) {
            return Ref.NULL;
        }
        RefExpr owner = new NameResolver(scope, origin).require(name.subList(0, name.size() - 1));
        Tree tree = owner.trees().get(0);
        if (owner.category() != Category.MEMBER) {
            return Ref.of(tree, Tree.NULL);
        }
        if (Ref.number(owner.constant().orElseThrow()) < 0) {
            throw name.getLast().position().error("A measure or a calculated member cannot have children.");
        }
        return owner.constant().orElseThrow();
    }

    /** A member is left out for as long as its parent has no rows. */
    private OptionalLong parentInModel(List<Segment> name, boolean mayHideMembers) {
        try {
            return OptionalLong.of(parent(name, Added.Origin.MODEL));
        } catch (LaminaException unknown) {
            if (unknown instanceof UnknownMemberException
                    || (mayHideMembers && unknown.code() == ErrorCode.INVALID_QUERY)) {
                return OptionalLong.empty();
            }
            throw unknown;
        }
    }

    private int addMeasure(Measure measure) {
        if (measure instanceof Measure.Calculated own) {
            return addOfModel(
                    space.measures(),
                    Tree.NULL,
                    own.name(),
                    new CalculatedMember(
                            own.name(),
                            own.mdx(),
                            own.format(),
                            own.solveOrder(),
                            own.properties(),
                            own.presentation()));
        }
        return scope.declare((Measure.Stored) measure);
    }

    private void addMember(Definition definition, Added.Origin origin) {
        long parent = parent(definition.name(), origin);
        Presentation presentation = presentation(definition);
        Node solveOrder = properties(definition).get("SOLVE_ORDER");
        Segment name = definition.lastSegment();
        Added.Calculated member = new Added.Calculated(
                name.name(), Ref.number(parent), solveOrder == null ? 0 : whole(solveOrder), -1, presentation, origin);
        add(space.treeOf(parent), member, () -> new Source(definition.formula(), definition.properties()), name, "");
    }

    private static Map<String, Node> properties(Definition definition) {
        Map<String, Node> properties = new HashMap<>();
        definition.properties().forEach(property -> properties.put(canonical(property.name()), property.value()));
        return properties;
    }

    private void addKpi(Kpi kpi) {
        Map<String, Optional<String>> parts = ImmutableMap.of(
                "Value", Optional.of(kpi.value()), "Goal", kpi.goal(), "Status", kpi.status(), "Trend", kpi.trend());
        parts.forEach((part, mdx) -> {
            String name = kpiMeasure(kpi.name(), part);
            if (scope.member(space.measures(), Tree.NULL, name, Added.Origin.MODEL) == Tree.NULL) {
                Presentation hidden = new Presentation(Optional.empty(), Optional.empty(), Optional.empty(), false);
                int number = addOfModel(
                        space.measures(),
                        Tree.NULL,
                        name,
                        new CalculatedMember(name, mdx.orElse("NULL"), Optional.empty(), 0, Map.of(), hidden));
                space.measures().withdraw(number);
                mdx.ifPresent(_ -> ofKpis.add(number));
            }
        });
    }

    private int addOfModel(Tree tree, int parent, String name, CalculatedMember member) {
        Supplier<Source> source = () -> {
            List<Definition.Assignment> properties = new ArrayList<>();
            member.format()
                    .ifPresent(format -> properties.add(
                            new Definition.Assignment(FORMAT_STRING, new Node.Literal(format, Position.START))));
            member.properties()
                    .forEach((property, mdx) ->
                            properties.add(new Definition.Assignment(property, parse(mdx, property + " of " + name))));
            return new Source(parse(member.mdx(), "the formula of " + name), properties);
        };
        Integer ordinal = Ints.tryParse(
                CharMatcher.anyOf("\"' ").trimFrom(member.properties().getOrDefault("MEMBER_ORDINAL", "")));
        Added.Calculated calculated = new Added.Calculated(
                name,
                parent,
                member.solveOrder(),
                ordinal == null ? -1 : ordinal,
                member.presentation(),
                Added.Origin.MODEL);
        return add(tree, calculated, source, segment(name), member.mdx());
    }

    private int add(Tree tree, Added.Calculated member, Supplier<Source> source, Segment written, String text) {
        Formula formula = new Formula(UniqueNames.quote(member.name()), () -> bind(source.get(), member.origin()));
        int number = scope.declare(tree, member, formula, written);
        declared.add(new Declared(tree, number, text));
        return number;
    }

    private Formula.Bound bind(Source source, Added.Origin origin) {
        Binder binder = new Binder(scope, origin, false);
        ScalarExpr value = binder.scalar(source.formula());
        Map<String, ScalarExpr> properties = new HashMap<>();
        source.properties().stream()
                // A hint for another server's optimiser, which may be a set.
                .filter(property -> !property.name().equalsIgnoreCase("NON_EMPTY_BEHAVIOR")
                        && !property.name().equalsIgnoreCase("SCOPE_ISOLATION"))
                .forEach(property -> properties.put(
                        canonical(property.name()), binder.aside().scalar(property.value())));
        Optional<SetExpr> aggregated = source.formula() instanceof Node.Call call
                        && call.name().equalsIgnoreCase("Aggregate")
                        && call.arguments().size() == 1
                ? Optional.of(binder.aside().set(call.arguments().get(0)))
                : Optional.empty();
        if (value.category() == Category.INTEGER) {
            properties.putIfAbsent(FORMAT_STRING, ScalarExpr.literal("#,##0"));
        }
        return new Formula.Bound(value, properties, binder.mentioned(), binder.steppedTimes(), aggregated);
    }

    private Node parse(String mdx, String what) {
        Node node = MdxText.expression(mdx, Position.startOf(what));
        scope.parameters().collect(node);
        return node;
    }

    private static String canonical(String property) {
        return property.equalsIgnoreCase("FORMAT") ? FORMAT_STRING : property.toUpperCase(Locale.ROOT);
    }

    private static Optional<String> literal(@Nullable Node node) {
        return node instanceof Node.Literal literal
                ? Optional.ofNullable(literal.value()).map(Object::toString)
                : Optional.empty();
    }

    private static int whole(Node node) {
        if (node instanceof Node.Call call
                && call.arguments().size() == 1
                && Set.of("-", "+", "()").contains(call.name())) {
            return (call.name().equals("-") ? -1 : 1) * whole(call.arguments().get(0));
        }
        return literal(node)
                .map(Ints::tryParse)
                .orElseThrow(() -> node.position().error("SOLVE_ORDER must be a whole number."));
    }

    private static Segment segment(String name) {
        return new Segment(Segment.Spelling.BRACKETED, List.of(name), Position.startOf("the model"));
    }
}
