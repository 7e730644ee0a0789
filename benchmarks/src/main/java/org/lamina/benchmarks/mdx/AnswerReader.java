package org.lamina.benchmarks.mdx;

import com.google.common.primitives.Doubles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Reads XMLA replies. */
public final class AnswerReader {
    private final XMLStreamReader xml;
    private final List<List<List<String>>> axes = new ArrayList<>();
    private final SortedMap<Integer, Object> cells = new TreeMap<>();
    private List<List<String>> axis = new ArrayList<>();
    private List<String> tuple = new ArrayList<>();
    private int ordinal;

    private AnswerReader(InputStream reply) throws XMLStreamException {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        xml = factory.createXMLStreamReader(reply);
    }

    public static Answer answer(byte[] reply) throws IOException {
        try {
            return new AnswerReader(new ByteArrayInputStream(reply)).readAnswer();
        } catch (XMLStreamException e) {
            throw new IOException("The reply is not XML: " + e.getMessage(), e);
        }
    }

    /** The rows of a rowset whose columns are plain text. A fault is thrown. */
    public static List<Map<String, String>> rows(byte[] reply) throws IOException {
        List<Map<String, String>> rows = new ArrayList<>();
        rows(new ByteArrayInputStream(reply), rows::add);
        return rows;
    }

    /** Hands on each row as it comes. */
    public static void rows(InputStream reply, Consumer<Map<String, String>> rows) throws IOException {
        try {
            new AnswerReader(reply).readRows(rows);
        } catch (XMLStreamException e) {
            throw new IOException("The reply is not XML: " + e.getMessage(), e);
        }
    }

    private Answer readAnswer() throws XMLStreamException, IOException {
        boolean hasCells = false;
        while (nextElement()) {
            switch (xml.getLocalName()) {
                case "Fault" -> {
                    return new Answer(Optional.of(allText()), List.of(), new TreeMap<>());
                }
                case "Axis" -> {
                    axis = new ArrayList<>();
                    if (!xml.getAttributeValue(null, "name").equals("SlicerAxis")) {
                        axes.add(axis);
                    }
                }
                case "Tuple" -> {
                    tuple = new ArrayList<>();
                    axis.add(tuple);
                }
                case "UName" -> tuple.add(xml.getElementText());
                case "CellData" -> hasCells = true;
                case "Cell" -> ordinal = Integer.parseInt(xml.getAttributeValue(null, "CellOrdinal"));
                case "Value" -> readValue();
                case "FmtValue" -> {
                    // Mondrian marks a failed cell only here.
                    if (xml.getElementText().startsWith("#ERR")) {
                        cells.put(ordinal, Answer.FAILED_CELL);
                    }
                }
                default -> {}
            }
        }
        if (!hasCells) {
            throw new IOException("The reply is neither a cell set nor a fault.");
        }
        return new Answer(Optional.empty(), axes, cells);
    }

    private void readValue() throws XMLStreamException {
        StringBuilder text = new StringBuilder();
        while (xml.next() == XMLStreamConstants.CHARACTERS) {
            text.append(xml.getText());
        }
        if (xml.isStartElement()) {
            cells.put(ordinal, Answer.FAILED_CELL);
        } else if (!text.isEmpty()) {
            // Servers disagree on the type that they name, so the text decides.
            Double number = Doubles.tryParse(text.toString().replace("INF", "Infinity"));
            cells.put(ordinal, number == null ? text.toString() : number);
        }
    }

    private void readRows(Consumer<Map<String, String>> rows) throws XMLStreamException, IOException {
        while (nextElement()) {
            if (xml.getLocalName().equals("Fault")) {
                throw new IOException(allText());
            }
            if (xml.getLocalName().equals("row")) {
                Map<String, String> row = new HashMap<>();
                while (xml.nextTag() == XMLStreamConstants.START_ELEMENT) {
                    row.put(xml.getLocalName(), xml.getElementText());
                }
                rows.accept(row);
            }
        }
    }

    private boolean nextElement() throws XMLStreamException {
        while (xml.hasNext()) {
            if (xml.next() == XMLStreamConstants.START_ELEMENT) {
                return true;
            }
        }
        return false;
    }

    private String allText() throws XMLStreamException {
        StringBuilder text = new StringBuilder();
        while (xml.hasNext()) {
            text.append(xml.next() == XMLStreamConstants.CHARACTERS ? xml.getText() : " ");
        }
        return text.toString().strip().replaceAll("\\s+", " ");
    }
}
