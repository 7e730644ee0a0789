package org.lamina.loader.archive;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.lamina.loader.batch.BatchNotes;
import org.lamina.model.table.Column;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Kind;

/**
 * What an archive holds. The blocks of each section follow it, in this order.
 *
 * @param zone the one on whose wall clock its timestamps are
 * @param sections the month's facts, and then the rows of each table that they refer to
 * @param files those that the facts were appended from, if they have no key
 */
public record ArchiveHeader(YearMonth month, ZoneId zone, List<Section> sections, List<BatchNotes.Provenance> files) {
    public record Section(String table, List<Column> columns, long rows) {}

    public Section facts() {
        return sections.getFirst();
    }

    static ArchiveHeader read(DataInputStream in) throws IOException {
        YearMonth month = YearMonth.parse(in.readUTF());
        ZoneId zone = ZoneId.of(in.readUTF());
        List<Section> sections = new ArrayList<>();
        for (int sectionsLeft = in.readInt(); sectionsLeft > 0; sectionsLeft--) {
            String table = in.readUTF();
            List<Column> columns = new ArrayList<>();
            for (int columnsLeft = in.readInt(); columnsLeft > 0; columnsLeft--) {
                columns.add(
                        new Column(in.readUTF(), new DataType(Kind.valueOf(in.readUTF()), in.readInt(), in.readInt())));
            }
            sections.add(new Section(table, columns, in.readLong()));
        }
        if (sections.isEmpty()) {
            throw new IOException("it has no facts");
        }
        List<BatchNotes.Provenance> files = new ArrayList<>();
        for (int filesLeft = in.readInt(); filesLeft > 0; filesLeft--) {
            files.add(new BatchNotes.Provenance(in.readLong(), in.readUTF(), in.readUTF()));
        }
        return new ArchiveHeader(month, zone, sections, files);
    }

    void write(DataOutputStream out) throws IOException {
        out.writeUTF(month.toString());
        out.writeUTF(zone.getId());
        out.writeInt(sections.size());
        for (Section section : sections) {
            out.writeUTF(section.table());
            out.writeInt(section.columns().size());
            for (Column column : section.columns()) {
                out.writeUTF(column.name());
                out.writeUTF(column.type().kind().name());
                out.writeInt(column.type().precision());
                out.writeInt(column.type().scale());
            }
            out.writeLong(section.rows());
        }
        out.writeInt(files.size());
        for (BatchNotes.Provenance file : files) {
            out.writeLong(file.number());
            out.writeUTF(file.content());
            out.writeUTF(file.path());
        }
    }
}
