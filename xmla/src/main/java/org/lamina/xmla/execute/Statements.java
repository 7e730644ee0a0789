package org.lamina.xmla.execute;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.lamina.engine.query.Cancellation;
import org.lamina.mdx.MdxRequest;
import org.lamina.mdx.MdxService;
import org.lamina.mdx.MdxSession;
import org.lamina.mdx.result.CellSet;
import org.lamina.mdx.result.FactRows;
import org.lamina.mdx.result.MdxResult;
import org.lamina.model.table.Column;
import org.lamina.semantic.Catalog;
import org.lamina.xmla.cellset.CellSetWriter;
import org.lamina.xmla.cellset.FlatCellSet;
import org.lamina.xmla.discover.Discovery;
import org.lamina.xmla.property.Content;
import org.lamina.xmla.property.RequestProperties;
import org.lamina.xmla.rowset.Field;
import org.lamina.xmla.rowset.RowsetWriter;
import org.lamina.xmla.soap.Envelope;
import org.lamina.xmla.xml.Element;
import org.lamina.xmla.xml.XmlWriter;
import org.lamina.xmla.xml.XsdType;

/** Runs MDX statements, and writes each kind of result in its own shape. */
public final class Statements {
    private final MdxService mdx;

    public Statements(MdxService mdx) {
        this.mdx = mdx;
    }

    /** Writes the root element of the reply to an Execute element. */
    public void answer(
            String statement,
            Element call,
            RequestProperties properties,
            Catalog catalog,
            MdxSession session,
            XmlWriter xml) {
        properties.checkCatalog(catalog.model().name());
        MdxResult result =
                mdx.execute(new MdxRequest(catalog, statement, Parameters.of(call), session, properties.timeout()));
        Cancellation cancellation = catalog.context().cancellation();
        switch (result) {
            case CellSet cells
            when properties.isTabular() -> new FlatCellSet(cells).write(properties.content(), cancellation, xml);
            case CellSet cells ->
                new CellSetWriter(cells, cancellation).write(properties, Discovery.lastUpdate(catalog), xml);
            case FactRows facts -> writeFacts(facts, properties.content(), cancellation, xml);
            case MdxResult.Done _ -> Envelope.writeEmptyRoot(xml);
        }
    }

    private static void writeFacts(FactRows facts, Content content, Cancellation cancellation, XmlWriter xml) {
        List<Field<List<?>>> fields = new ArrayList<>();
        for (Column column : facts.columns()) {
            fields.add(Field.at(fields.size(), column.name(), XsdType.of(column.type())));
        }
        Stream<List<?>> rows = Stream.<List<?>>generate(facts::next).takeWhile(Objects::nonNull);
        new RowsetWriter<>(fields).write(rows, content, cancellation, xml);
    }
}
