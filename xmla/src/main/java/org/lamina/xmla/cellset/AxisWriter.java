package org.lamina.xmla.cellset;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.lamina.engine.query.Cancellation;
import org.lamina.mdx.result.Axis;
import org.lamina.xmla.xml.Tag;
import org.lamina.xmla.xml.XmlWriter;

/** Writes one axis: the declaration of its hierarchies, and its tuples. */
final class AxisWriter {
    private static final Tag TUPLE = new Tag("Tuple");
    private static final int MOST_CHILDREN = 0xFFFF;
    private static final int DRILLED_DOWN = 0x10000;
    private static final int SAME_PARENT_AS_PREVIOUS = 0x20000;

    private final String name;
    private final Axis axis;
    private final Cancellation cancellation;
    private final List<MemberMarkup> hierarchies = new ArrayList<>();

    AxisWriter(String name, Axis axis, Cancellation cancellation) {
        this.name = name;
        this.axis = axis;
        this.cancellation = cancellation;
        for (String hierarchy : axis.hierarchies()) {
            hierarchies.add(new MemberMarkup(hierarchy, axis.properties(hierarchies.size())));
        }
    }

    void writeInfo(XmlWriter xml) {
        xml.start("AxisInfo").attribute("name", name);
        hierarchies.forEach(hierarchy -> hierarchy.writeInfo(xml));
        xml.end();
    }

    void writeTuples(XmlWriter xml) {
        xml.start("Axis").attribute("name", name).start("Tuples");
        MemberMarkup.Piece[] previous = tuple(-1);
        MemberMarkup.Piece[] current = tuple(0);
        for (int position = 0; position < axis.size(); position++) {
            cancellation.check();
            MemberMarkup.Piece[] next = tuple(position + 1);
            xml.start(TUPLE);
            for (int i = 0; i < current.length; i++) {
                MemberMarkup.Piece piece = current[i];
                boolean drilled = next.length > 0 && piece.member().equals(next[i].parent());
                boolean sibling = previous.length > 0 && Objects.equals(piece.parent(), previous[i].parent());
                int displayInfo = Math.min(piece.childCount(), MOST_CHILDREN)
                        | (drilled ? DRILLED_DOWN : 0)
                        | (sibling ? SAME_PARENT_AS_PREVIOUS : 0);
                xml.markup(piece.beforeDisplayInfo()).text(displayInfo).markup(piece.afterDisplayInfo());
            }
            xml.end();
            previous = current;
            current = next;
        }
        xml.end().end();
    }

    /** Empty beyond either end of the axis. */
    private MemberMarkup.Piece[] tuple(int position) {
        MemberMarkup.Piece[] tuple =
                new MemberMarkup.Piece[position < 0 || position >= axis.size() ? 0 : hierarchies.size()];
        for (int i = 0; i < tuple.length; i++) {
            tuple[i] = hierarchies.get(i).of(axis.member(position, i));
        }
        return tuple;
    }
}
