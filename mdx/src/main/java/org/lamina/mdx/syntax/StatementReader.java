package org.lamina.mdx.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.Token;
import org.lamina.model.error.LaminaException;
import org.lamina.model.error.Suggestions;

/** Turns the parse tree of a statement into a {@link Statement}. */
final class StatementReader {
    private static final List<String> AXIS_NAMES = List.of("COLUMNS", "ROWS", "PAGES", "CHAPTERS", "SECTIONS");

    private final NodeReader nodes;

    StatementReader(NodeReader nodes) {
        this.nodes = nodes;
    }

    Statement read(MdxParser.CommandContext command) {
        if (command instanceof MdxParser.QueryCommandContext query) {
            return query(query.query());
        }
        if (command instanceof MdxParser.DrillThroughContext drill) {
            return drillThrough(drill);
        }
        if (command instanceof MdxParser.CreateContext create) {
            return new Statement.Create(definitions(create.definition(), Definition.Kind.STATIC_SET));
        }
        if (command instanceof MdxParser.DropContext drop) {
            return new Statement.Drop(
                    drop.MEMBER() != null, drop.path().stream().map(nodes::path).toList());
        }
        if (command instanceof MdxParser.RefreshContext refresh) {
            return new Statement.Refresh(nodes.name(refresh.name()));
        }
        throw unsupported((MdxParser.OtherCommandContext) command);
    }

    private LaminaException unsupported(MdxParser.OtherCommandContext command) {
        int words = command.start.getType() == MdxLexer.WORD ? 1 : command.start.getTokenIndex() + 2;
        if (words > 1 && command.getChild(1).getText().equalsIgnoreCase("SESSION")) {
            words++;
        }
        String name = IntStream.range(0, Math.min(words, command.getChildCount()))
                .mapToObj(word -> command.getChild(word).getText().toUpperCase(Locale.ROOT))
                .collect(Collectors.joining(" "));
        return nodes.position(command.start)
                .error(name + " is not a statement that Lamina supports. It takes SELECT, DRILLTHROUGH, REFRESH CUBE,"
                        + " and CREATE or DROP of a MEMBER or SET.");
    }

    private Statement drillThrough(MdxParser.DrillThroughContext drill) {
        if (drill.rowset != null && whole(drill.rowset) > 1) {
            throw nodes.position(drill.rowset).error("FIRSTROWSET is not supported: the facts come as one rowset.");
        }
        long maxRows = drill.maxRows == null ? 0 : whole(drill.maxRows);
        return new Statement.DrillThrough(
                query(drill.query()),
                maxRows == 0 ? Long.MAX_VALUE : maxRows,
                drill.expression().stream().map(nodes::read).toList());
    }

    private Statement.Query query(MdxParser.QueryContext query) {
        return new Statement.Query(
                definitions(query.definition(), Definition.Kind.SET),
                select(query.select()),
                query.name().stream().map(nodes::name).toList());
    }

    private List<Definition> definitions(List<MdxParser.DefinitionContext> definitions, Definition.Kind plainSet) {
        return definitions.stream().map(each -> definition(each, plainSet)).toList();
    }

    private Definition definition(MdxParser.DefinitionContext definition, Definition.Kind plainSet) {
        if (definition instanceof MdxParser.MemberDefinitionContext member) {
            return definition(Definition.Kind.MEMBER, member.path(), member.expression(), member.assignment());
        }
        if (definition instanceof MdxParser.SetDefinitionContext set) {
            Definition.Kind kind = set.DYNAMIC() == null ? plainSet : Definition.Kind.SET;
            return definition(kind, set.path(), set.expression(), set.assignment());
        }
        throw nodes.position(definition.start).error("CELL CALCULATION is not supported.");
    }

    private Definition definition(
            Definition.Kind kind,
            MdxParser.PathContext name,
            MdxParser.ExpressionContext formula,
            List<MdxParser.AssignmentContext> assignments) {
        List<Definition.Assignment> properties = assignments.stream()
                .map(each -> new Definition.Assignment(nodes.name(each.name()).name(), nodes.read(each.expression())))
                .toList();
        return new Definition(kind, nodes.path(name).segments(), nodes.formula(formula), properties);
    }

    private Select select(MdxParser.SelectContext select) {
        Optional<Select> subselect = Optional.ofNullable(select.select()).map(this::select);
        return new Select(
                axes(select.axis()),
                subselect.isPresent()
                        ? subselect.get().cube()
                        : Optional.ofNullable(select.name()).map(nodes::name),
                subselect,
                Optional.ofNullable(select.aliased()).map(nodes::read),
                nodes.position(select.FROM().getSymbol()));
    }

    private List<Select.Axis> axes(List<MdxParser.AxisContext> written) {
        SortedMap<Long, Select.Axis> axes = new TreeMap<>();
        for (MdxParser.AxisContext axis : written) {
            long number = axisNumber(axis.axisName());
            Position position = nodes.position(axis.axisName().start);
            if (number >= written.size()) {
                throw position.error("Axis " + number + " cannot be used without every axis before it.");
            }
            if (axes.put(number, axis(axis)) != null) {
                throw position.error("Axis " + number + " is given twice.");
            }
        }
        return List.copyOf(axes.values());
    }

    private Select.Axis axis(MdxParser.AxisContext axis) {
        return new Select.Axis(
                nodes.read(axis.aliased()),
                axis.NON() != null,
                Optional.ofNullable(axis.expression()).map(nodes::read),
                axis.property().stream().map(this::property).toList());
    }

    private Node.Path property(MdxParser.PropertyContext property) {
        List<Segment> segments = new ArrayList<>(nodes.path(property.path()).segments());
        if (property.WORD() != null) {
            segments.add(nodes.word(property.WORD().getSymbol()));
        }
        return new Node.Path(segments);
    }

    private long axisNumber(MdxParser.AxisNameContext axis) {
        String word = axis.WORD() == null ? "AXIS" : axis.WORD().getText().toUpperCase(Locale.ROOT);
        if (axis.NUMBER() != null && word.equals("AXIS")) {
            return whole(axis.NUMBER().getSymbol());
        }
        if (axis.NUMBER() != null || !AXIS_NAMES.contains(word)) {
            throw nodes.position(axis.start)
                    .error("There is no axis " + axis.getText() + "." + Suggestions.didYouMean(word, AXIS_NAMES));
        }
        return AXIS_NAMES.indexOf(word);
    }

    private long whole(Token number) {
        try {
            return Long.parseLong(number.getText());
        } catch (NumberFormatException notWhole) {
            throw nodes.position(number).error("Expected a whole number, not " + number.getText() + ".");
        }
    }
}
