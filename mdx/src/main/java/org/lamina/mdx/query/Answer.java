package org.lamina.mdx.query;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lamina.mdx.eval.Scalars;
import org.lamina.mdx.format.FormatString;
import org.lamina.mdx.result.Axis;
import org.lamina.mdx.result.CellError;
import org.lamina.mdx.result.CellProperty;
import org.lamina.mdx.result.CellSet;
import org.lamina.mdx.syntax.Segment;
import org.lamina.mdx.syntax.Statement;
import org.lamina.model.error.Suggestions;

/** The answer to a SELECT, computed in full when it is made. */
public final class Answer implements CellSet {
    private static final List<CellProperty> USUAL =
            List.of(CellProperty.VALUE, CellProperty.FORMATTED_VALUE, CellProperty.FORMAT_STRING);
    private static final Set<CellProperty> NOT_STYLES =
            Sets.immutableEnumSet(CellProperty.VALUE, CellProperty.FORMATTED_VALUE, CellProperty.CELL_ORDINAL);

    private final String cubeName;
    private final List<CellProperty> cellProperties;
    private final List<Axis> axes = new ArrayList<>();
    private final Axis slicer;
    private final Scalars values;
    private final Map<CellProperty, Scalars> styles = new EnumMap<>(CellProperty.class);
    private final Map<String, FormatString> formats = new HashMap<>();

    public Answer(CubeScope cube, Statement.Query query) {
        cubeName = cube.space().cube().name();
        cellProperties = query.cellProperties().isEmpty()
                ? USUAL
                : query.cellProperties().stream()
                        .map(Answer::cellProperty)
                        .distinct()
                        .toList();
        Layout layout = Layout.of(cube, query);
        Grid grid = new Grid(cube.evaluation(), layout, query.select());
        for (int axis = 0; axis < layout.axes().size(); axis++) {
            axes.add(new ShownAxis(
                    cube.scope(),
                    layout.axes().get(axis).trees(),
                    grid.axis(axis),
                    query.select().axes().get(axis).properties()));
        }
        slicer = new ShownAxis(
                cube.scope(), layout.slicer().trees(), layout.slicer().list(), List.of());
        values = grid.values();
        CellStyles cellStyles = new CellStyles(cube.evaluation());
        Stream.concat(cellProperties.stream(), Stream.of(CellProperty.FORMAT_STRING))
                .filter(property -> !NOT_STYLES.contains(property))
                .forEach(property -> styles.computeIfAbsent(
                        property, _ -> checked(property, grid.evaluate(cellStyles.of(property)))));
    }

    @Override
    public String cubeName() {
        return cubeName;
    }

    @Override
    public List<Axis> axes() {
        return Collections.unmodifiableList(axes);
    }

    @Override
    public Axis slicer() {
        return slicer;
    }

    @Override
    public List<CellProperty> cellProperties() {
        return cellProperties;
    }

    @Override
    public int cellCount() {
        return values.size();
    }

    @Override
    public @Nullable Object value(int ordinal) {
        return values.value(ordinal);
    }

    @Override
    public String formatString(int ordinal) {
        return requireNonNull(styles.get(CellProperty.FORMAT_STRING)).text(ordinal);
    }

    @Override
    public String formattedValue(int ordinal) {
        Object value = value(ordinal);
        return value instanceof CellError error
                ? "#ERR: " + error.message()
                : formats.computeIfAbsent(formatString(ordinal), FormatString::compile)
                        .format(value);
    }

    @Override
    public @Nullable Object property(CellProperty property, int ordinal) {
        return switch (property) {
            case VALUE -> value(ordinal);
            case FORMATTED_VALUE -> formattedValue(ordinal);
            case FORMAT_STRING -> formatString(ordinal);
            case CELL_ORDINAL -> (long) ordinal;
            default -> styles.containsKey(property) ? styles.get(property).value(ordinal) : null;
        };
    }

    /** A style that cannot be computed, or is not of its property's type, fails its cell. */
    private Scalars checked(CellProperty property, Scalars style) {
        for (int cell = 0; cell < style.size(); cell++) {
            if (property != CellProperty.FORMAT_STRING && !style.isEmpty(cell)) {
                style.set(cell, StyleTypes.convert(property, style.value(cell)));
            }
            if (style.isObject(cell) && style.value(cell) instanceof CellError) {
                values.copy(cell, style, cell);
                style.set(cell, null);
            }
        }
        return style;
    }

    private static CellProperty cellProperty(Segment name) {
        List<String> names =
                Arrays.stream(CellProperty.values()).map(CellProperty::name).toList();
        return Arrays.stream(CellProperty.values())
                .filter(property -> name.names(property.name()))
                .findFirst()
                .orElseThrow(() -> name.position()
                        .error("There is no cell property " + name.name() + "."
                                + Suggestions.didYouMean(name.name(), names)));
    }
}
