package org.lamina.xmla.discover;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.lamina.mdx.syntax.MdxText;
import org.lamina.xmla.property.Property;
import org.lamina.xmla.rowset.Field;
import org.lamina.xmla.rowset.Rowset;
import org.lamina.xmla.xml.XsdType;

/** The rowsets that describe the server, and not its cubes. */
final class ServerRowsets {
    private record Literal(String name, String value, int number) {}

    private record Choice(Property property, String name) {}

    private record Setting(Property property, String value) {}

    private ServerRowsets() {}

    static Rowset<Discovery, String> dataSources() {
        return Rowset.<Discovery, String>of(
                        "DISCOVER_DATASOURCES",
                        "06C03D41-F66D-49F3-B1B8-987F7AF4CF18",
                        "The one data source.",
                        (from, given) -> Stream.of(from.properties().get(Property.SERVER_NAME)))
                .required("DataSourceName", name -> name)
                .text("DataSourceDescription", name -> "The cubes of one store.")
                .unused(XsdType.STRING, "URL")
                .text("DataSourceInfo", name -> name)
                .required("ProviderName", name -> name)
                .field(new Field<>(
                        "ProviderType", XsdType.STRING, Field.Occurs.REPEATED, List.of(), name -> List.of("MDP")))
                .text("AuthenticationMode", name -> "Unauthenticated")
                .restrictBy("DataSourceName", "URL", "ProviderName")
                .restrictBy("ProviderType", XsdType.STRING, name -> "MDP")
                .restrictBy("AuthenticationMode")
                .build();
    }

    static Rowset<Discovery, ?> properties() {
        return Rowset.<Discovery, Setting>of(
                        "DISCOVER_PROPERTIES",
                        "4B40ADFB-8B09-4758-97BB-636E8AE97BCF",
                        "The properties of the server and of a request.",
                        (from, given) -> Arrays.stream(Property.values()).map(property -> setting(property, from)))
                .required("PropertyName", row -> row.property().xmlName())
                .text("PropertyDescription", row -> row.property().description())
                .text("PropertyType", row -> row.property().type())
                .required("PropertyAccessType", row -> row.property().isWritable() ? "ReadWrite" : "Read")
                .flag("IsRequired", row -> false)
                .text("Value", Setting::value)
                .restrictBy("PropertyName")
                .build();
    }

    static Rowset<Discovery, Rowset<Discovery, ?>> schemaRowsets(Supplier<List<Rowset<Discovery, ?>>> all) {
        return Rowset.<Discovery, Rowset<Discovery, ?>>of(
                        "DISCOVER_SCHEMA_ROWSETS",
                        "EEA0302B-7922-4992-8991-0E605D0E5593",
                        "The rowsets that Discover serves.",
                        (from, given) -> all.get().stream())
                .required("SchemaName", Rowset::name)
                .column("SchemaGuid", XsdType.UUID, Rowset::guid)
                .nested(
                        "Restrictions",
                        List.of(Field.at(0, "Name", XsdType.STRING), Field.at(1, "Type", XsdType.STRING)),
                        rowset -> rowset.restrictions().stream()
                                .map(each -> List.of(each.name(), each.type().qualifiedName()))
                                .toList())
                .text("Description", Rowset::description)
                .column(
                        "RestrictionsMask",
                        XsdType.UNSIGNED_LONG,
                        rowset -> (1L << rowset.restrictions().size()) - 1)
                .restrictBy("SchemaName")
                .build();
    }

    static Rowset<Discovery, ?> literals() {
        List<Literal> literals = List.of(
                new Literal("DBLITERAL_CATALOG_NAME", "", 2),
                new Literal("DBLITERAL_CATALOG_SEPARATOR", ".", 3),
                new Literal("DBLITERAL_COLUMN_ALIAS", "", 5),
                new Literal("DBLITERAL_COLUMN_NAME", "", 6),
                new Literal("DBLITERAL_TABLE_NAME", "", 17),
                new Literal("DBLITERAL_TEXT_COMMAND", "", 18),
                // The older name of the prefix, which Mondrian's clients look for.
                new Literal("DBLITERAL_QUOTE", "[", 15),
                new Literal("DBLITERAL_QUOTE_PREFIX", "[", 15),
                new Literal("DBLITERAL_QUOTE_SUFFIX", "]", 28),
                new Literal("DBLITERAL_CUBE_NAME", "", 21),
                new Literal("DBLITERAL_DIMENSION_NAME", "", 22),
                new Literal("DBLITERAL_HIERARCHY_NAME", "", 23),
                new Literal("DBLITERAL_LEVEL_NAME", "", 24),
                new Literal("DBLITERAL_MEMBER_NAME", "", 25),
                new Literal("DBLITERAL_PROPERTY_NAME", "", 26));
        return Rowset.<Discovery, Literal>of(
                        "DISCOVER_LITERALS",
                        "C3EF5ECB-0A07-4665-A140-B075722DBDC2",
                        "How names are written.",
                        (from, given) -> literals.stream())
                .required("LiteralName", Literal::name)
                .required("LiteralValue", Literal::value)
                .unused(XsdType.STRING, "LiteralInvalidChars", "LiteralInvalidStartingChars")
                .column(
                        "LiteralMaxLength",
                        XsdType.INT,
                        row -> row.value().isEmpty() ? -1 : row.value().length())
                .column("LiteralNameEnumValue", XsdType.INT, Literal::number)
                .restrictBy("LiteralName")
                .build();
    }

    static Rowset<Discovery, String> keywords() {
        return Rowset.<Discovery, String>of(
                        "DISCOVER_KEYWORDS",
                        "1426C443-4CDD-4A40-8F45-572FAB9BBAA1",
                        "The keywords of MDX.",
                        (from, given) -> MdxText.keywords().stream())
                .required("Keyword", word -> word)
                .restrictBy("Keyword")
                .build();
    }

    static Rowset<Discovery, ?> enumerators() {
        return Rowset.<Discovery, Choice>of(
                        "DISCOVER_ENUMERATORS",
                        "55A9E78B-ACCB-45B4-95A6-94C5065617A7",
                        "The values that are served, of each property that has a list of them.",
                        (from, given) -> Arrays.stream(Property.values())
                                .flatMap(property ->
                                        property.choices().stream().map(name -> new Choice(property, name))))
                .required("EnumName", row -> row.property().xmlName())
                .text("EnumDescription", row -> row.property().description())
                .required("EnumType", row -> row.property().type())
                .required("ElementName", Choice::name)
                .unused(XsdType.STRING, "ElementDescription")
                .text("ElementValue", Choice::name)
                .restrictBy("EnumName")
                .build();
    }

    private static Setting setting(Property property, Discovery from) {
        String value = from.properties().get(property);
        boolean defaultCatalog = property == Property.CATALOG && value.isEmpty();
        return new Setting(
                property,
                defaultCatalog
                        ? from.catalogs()
                                .map(catalog -> catalog.model().name())
                                .findFirst()
                                .orElse("")
                        : value);
    }
}
