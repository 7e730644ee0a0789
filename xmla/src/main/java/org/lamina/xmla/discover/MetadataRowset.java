package org.lamina.xmla.discover;

import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.stream.Stream;
import org.lamina.model.cube.Measure;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.semantic.Catalog;
import org.lamina.xmla.property.Property;
import org.lamina.xmla.rowset.Restrictions;
import org.lamina.xmla.rowset.Rowset;
import org.lamina.xmla.soap.Namespaces;
import org.lamina.xmla.xml.Element;
import org.lamina.xmla.xml.XsdType;

/** DISCOVER_XML_METADATA: the server, its database or a cube as an object of Analysis Services, by name and id. */
final class MetadataRowset {
    private static final String ENGINE_300 = "http://schemas.microsoft.com/analysisservices/2011/engine/300";

    private MetadataRowset() {}

    static Rowset<Discovery, Element> rowset() {
        return Rowset.of(
                        "DISCOVER_XML_METADATA",
                        "3444B255-171E-4CB9-AD98-19E57888A75F",
                        "The server, its database or a cube, as a document.",
                        MetadataRowset::rows)
                .column("METADATA", XsdType.DOCUMENT, object -> object)
                .restrictInSource("DatabaseID", XsdType.STRING)
                .restrictInSource("CubeID", XsdType.STRING)
                .restrictInSource("ObjectExpansion", XsdType.STRING)
                .build();
    }

    private static Stream<Element> rows(Discovery from, Restrictions given) {
        int depth = depth(given.values("ObjectExpansion").stream().findFirst().orElse("ExpandFull"));
        Stream<Catalog> catalogs = from.catalogs()
                .filter(catalog -> given.allows("DatabaseID", catalog.model().name()));
        if (given.has("CubeID")) {
            return catalogs.flatMap(catalog -> from.cubes(given))
                    .filter(cube -> given.allows("CubeID", cube.view().name()))
                    .map(cube -> cube(cube, depth));
        }
        Stream<Element> databases = catalogs.map(
                catalog -> database(catalog, from.cubes(given), given.has("DatabaseID") ? depth : depth - 1));
        return given.has("DatabaseID") ? databases : Stream.of(server(from, databases, depth));
    }

    /** How many generations of the objects within are listed. */
    private static int depth(String expansion) {
        return switch (expansion.strip()) {
            case "ReferenceOnly", "ObjectProperties" -> 0;
            case "ExpandObject" -> 1;
            case "ExpandFull" -> Integer.MAX_VALUE;
            default ->
                throw new LaminaException(
                        ErrorCode.INVALID_REQUEST,
                        "ObjectExpansion must be ReferenceOnly, ObjectProperties, ExpandObject or ExpandFull, not '"
                                + expansion + "'.");
        };
    }

    private static Element server(Discovery from, Stream<Element> databases, int depth) {
        return object(
                "Server",
                from.properties().get(Property.SERVER_NAME),
                Stream.of(
                        text("Version", from.properties().get(Property.DBMS_VERSION)),
                        text("Edition", "Standard64"),
                        Element.of(ENGINE_300, "ServerMode", "Multidimensional")),
                within("Databases", databases, depth));
    }

    private static Element database(Catalog catalog, Stream<CubeRow> cubes, int depth) {
        return object(
                "Database",
                catalog.model().name(),
                state(catalog),
                within("Cubes", cubes.map(cube -> cube(cube, depth - 1)), depth));
    }

    private static Element cube(CubeRow cube, int depth) {
        Stream<Element> dimensions = cube.view().dimensions().stream()
                .map(dimension -> object("Dimension", dimension.name(), Stream.of(), Stream.of()));
        Stream<Element> groups = cube.storedMeasures()
                .map(Measure.Stored::cube)
                .distinct()
                .map(group -> object("MeasureGroup", group, Stream.of(), Stream.of()));
        return object(
                "Cube",
                cube.view().name(),
                state(cube.catalog()),
                Stream.concat(within("Dimensions", dimensions, depth), within("MeasureGroups", groups, depth)));
    }

    /** Whatever is deployed can be queried. */
    private static Stream<Element> state(Catalog catalog) {
        return Stream.of(
                text("LastProcessed", DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(Discovery.lastUpdate(catalog))),
                text("State", "Processed"));
    }

    private static Element object(String kind, String name, Stream<Element> properties, Stream<Element> contents) {
        List<Element> children = Stream.of(Stream.of(text("Name", name), text("ID", name)), properties, contents)
                .flatMap(each -> each)
                .toList();
        return Element.of(Namespaces.ENGINE, kind, children);
    }

    private static Stream<Element> within(String name, Stream<Element> objects, int depth) {
        return depth > 0 ? Stream.of(Element.of(Namespaces.ENGINE, name, objects.toList())) : Stream.of();
    }

    private static Element text(String name, String text) {
        return Element.of(Namespaces.ENGINE, name, text);
    }
}
