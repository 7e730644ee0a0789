package org.lamina.xmla.discover;

import java.util.List;
import java.util.stream.Stream;
import org.lamina.engine.query.Cancellation;
import org.lamina.model.Names;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.error.Suggestions;
import org.lamina.xmla.rowset.Restrictions;
import org.lamina.xmla.rowset.Rowset;
import org.lamina.xmla.rowset.RowsetWriter;
import org.lamina.xmla.xml.Element;
import org.lamina.xmla.xml.XmlWriter;

/** Every rowset that Discover serves. */
public final class Rowsets {
    private final List<Rowset<Discovery, ?>> ofServer = List.of(
            ServerRowsets.dataSources(),
            ServerRowsets.properties(),
            ServerRowsets.schemaRowsets(this::all),
            ServerRowsets.literals(),
            ServerRowsets.keywords(),
            ServerRowsets.enumerators(),
            ActivityRowsets.sessions(),
            ActivityRowsets.connections(),
            ActivityRowsets.locks(),
            MetadataRowset.rowset(),
            FunctionRowset.rowset(),
            CatalogRowsets.catalogs());
    private final List<Rowset<Discovery, ?>> ofCatalog = List.of(
            CatalogRowsets.schemata(),
            CatalogRowsets.tables(),
            CatalogRowsets.columns(),
            StructureRowsets.cubes(),
            StructureRowsets.dimensions(),
            StructureRowsets.hierarchies(),
            StructureRowsets.levels(),
            MemberRowset.rowset(),
            PropertyRowset.rowset(),
            MeasureRowsets.measures(),
            MeasureRowsets.groups(),
            MeasureRowsets.groupDimensions(),
            CalculationRowsets.sets(),
            CalculationRowsets.kpis(),
            CalculationRowsets.actions());

    /** Writes the root element of the reply to a Discover element. */
    public void answer(Element call, Discovery from, Cancellation cancellation, XmlWriter xml) {
        Rowset<Discovery, ?> rowset =
                named(call.child("RequestType").map(Element::text).orElse("").strip(), from);
        Restrictions given = new Restrictions(call.childrenAt("Restrictions", "RestrictionList"));
        write(rowset, given, from, cancellation, xml);
    }

    private static <T> void write(
            Rowset<Discovery, T> rowset, Restrictions given, Discovery from, Cancellation cancellation, XmlWriter xml) {
        new RowsetWriter<>(rowset.fields())
                .write(rowset.rows(from, given), from.properties().content(), cancellation, xml);
    }

    /** Throws if there is none, or if it describes a catalog and the request names another. */
    public Rowset<Discovery, ?> named(String name, Discovery from) {
        Rowset<Discovery, ?> rowset = Names.find(all(), Rowset::name, name)
                .orElseThrow(() -> new LaminaException(
                        ErrorCode.INVALID_REQUEST,
                        "The rowset '" + name + "' is not supported."
                                + Suggestions.didYouMean(
                                        name, all().stream().map(Rowset::name).toList())));
        // A client that has the wrong catalog must still be able to find the right one.
        if (ofCatalog.contains(rowset)) {
            from.catalog()
                    .ifPresent(catalog ->
                            from.properties().checkCatalog(catalog.model().name()));
        }
        return rowset;
    }

    private List<Rowset<Discovery, ?>> all() {
        return Stream.concat(ofServer.stream(), ofCatalog.stream()).toList();
    }
}
