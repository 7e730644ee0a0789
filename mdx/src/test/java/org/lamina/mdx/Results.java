package org.lamina.mdx;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lamina.mdx.result.Axis;
import org.lamina.mdx.result.CellError;
import org.lamina.mdx.result.CellSet;
import org.lamina.mdx.result.FactRows;
import org.lamina.mdx.result.MdxResult;

/** Results as the lines of text that scripts hold. */
final class Results {
    private Results() {}

    static List<String> lines(MdxResult result) {
        if (result instanceof CellSet cells) {
            return table(cells);
        }
        if (!(result instanceof FactRows facts)) {
            return List.of("done");
        }
        List<String> lines =
                new ArrayList<>(List.of(line(facts.columns().stream().map(column -> column.name()))));
        Stream.generate(facts::next)
                .takeWhile(Objects::nonNull)
                .forEach(row -> lines.add(line(row.stream().map(String::valueOf))));
        return List.copyOf(lines);
    }

    /** The names of each tuple's members, joined by +. */
    static List<String> tuples(Axis axis) {
        return IntStream.range(0, axis.size())
                .mapToObj(position -> IntStream.range(0, axis.hierarchies().size())
                        .mapToObj(hierarchy -> axis.member(position, hierarchy).name())
                        .collect(Collectors.joining("+")))
                .toList();
    }

    /** The first cell without a format. */
    static String value(CellSet cells) {
        Object value = cells.value(0);
        if (value instanceof Double number && Double.isFinite(number)) {
            return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
        }
        return value instanceof CellError ? cells.formattedValue(0) : Objects.toString(value, "");
    }

    private static List<String> table(CellSet cells) {
        List<Axis> axes = cells.axes();
        if (axes.isEmpty()) {
            return List.of("| " + cells.formattedValue(0));
        }
        List<String> columns = tuples(axes.get(0));
        if (columns.isEmpty()) {
            return List.of("|");
        }
        List<String> rows = axes.size() > 1 ? tuples(axes.get(1)) : List.of("");
        List<String> lines = new ArrayList<>(List.of(line(Stream.concat(Stream.of(""), columns.stream()))));
        for (int row = 0; row < rows.size(); row++) {
            Stream<String> values = IntStream.range(row * columns.size(), (row + 1) * columns.size())
                    .mapToObj(cells::formattedValue);
            lines.add(line(Stream.concat(Stream.of(rows.get(row)), values)));
        }
        return List.copyOf(lines);
    }

    private static String line(Stream<String> fields) {
        return fields.collect(Collectors.joining(" | "))
                .replace("|  |", "| |")
                .replace("|  |", "| |")
                .strip();
    }
}
