package org.lamina.xmla.cellset;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.lamina.engine.query.Cancellation;
import org.lamina.mdx.result.Axis;
import org.lamina.mdx.result.AxisMember;
import org.lamina.mdx.result.CellError;
import org.lamina.mdx.result.CellSet;
import org.lamina.mdx.syntax.Segment;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.xmla.property.Content;
import org.lamina.xmla.rowset.Field;
import org.lamina.xmla.rowset.RowsetWriter;
import org.lamina.xmla.xml.XmlWriter;
import org.lamina.xmla.xml.XsdType;

/**
 * A cell set as rows: one for each combination of the tuples on the axes after the first. A row names its members level
 * by level, and then has one cell for each tuple of the first axis.
 */
public final class FlatCellSet {
    private static final Axis.Property CAPTION = new Axis.Property("MEMBER_CAPTION", Optional.empty());

    private final CellSet cellSet;
    private final List<Field<Integer>> fields = new ArrayList<>();
    private int rowCount = 1;

    public FlatCellSet(CellSet cellSet) {
        this.cellSet = cellSet;
        for (Axis axis : cellSet.axes().stream().skip(1).toList()) {
            for (int hierarchy = 0; hierarchy < axis.hierarchies().size(); hierarchy++) {
                addMemberFields(axis, hierarchy, rowCount);
            }
            rowCount = Math.multiplyExact(rowCount, axis.size());
        }
        if (cellSet.axes().isEmpty()) {
            fields.add(Field.optional("Value", XsdType.VARIANT, cellSet::value));
        } else {
            addCellFields(cellSet.axes().get(0));
        }
    }

    /** Writes the root element. */
    public void write(Content content, Cancellation cancellation, XmlWriter xml) {
        refuseFailedCells();
        new RowsetWriter<>(fields).write(IntStream.range(0, rowCount).boxed(), content, cancellation, xml);
    }

    private void addMemberFields(Axis axis, int hierarchy, int rowsPerTuple) {
        List<Axis.Property> properties =
                axis.properties(hierarchy).isEmpty() ? List.of(CAPTION) : axis.properties(hierarchy);
        levelsShown(axis, hierarchy).forEach((number, level) -> {
            for (Axis.Property property : properties) {
                if (property.level().orElse(level).equals(level)) {
                    String name = level + "." + Segment.bracket(property.name());
                    fields.add(Field.optional(name, MemberMarkup.typeOf(property), row -> {
                        AxisMember member = ancestor(axis.member(row / rowsPerTuple % axis.size(), hierarchy), number);
                        return member == null ? null : member.property(property);
                    }));
                }
            }
        });
    }

    private void addCellFields(Axis columns) {
        for (int i = 0; i < columns.size(); i++) {
            int column = i;
            String name = IntStream.range(0, columns.hierarchies().size())
                    .mapToObj(hierarchy -> columns.member(column, hierarchy).uniqueName())
                    .collect(Collectors.joining("."));
            fields.add(Field.optional(name, XsdType.VARIANT, row -> cellSet.value(row * columns.size() + column)));
        }
    }

    /** A row has no way to mark one value as failed, and a gap would read as an empty cell. */
    private void refuseFailedCells() {
        for (int ordinal = 0; ordinal < cellSet.cellCount(); ordinal++) {
            if (cellSet.value(ordinal) instanceof CellError error) {
                throw new LaminaException(ErrorCode.BAD_VALUE, error.message());
            }
        }
    }

    /** The unique names, by number, of the levels of the axis's members and of their ancestors below All. */
    private static SortedMap<Integer, String> levelsShown(Axis axis, int hierarchy) {
        SortedMap<Integer, String> levels = new TreeMap<>();
        for (int position = 0; position < axis.size(); position++) {
            for (AxisMember member = axis.member(position, hierarchy);
                    member != null && !member.isAll();
                    member = member.parent()) {
                if (!levels.containsKey(member.levelNumber())) {
                    levels.put(member.levelNumber(), member.levelUniqueName());
                }
            }
        }
        return levels;
    }

    private static @Nullable AxisMember ancestor(AxisMember member, int levelNumber) {
        AxisMember found = member;
        while (found != null && found.levelNumber() != levelNumber) {
            found = found.parent();
        }
        return found;
    }
}
