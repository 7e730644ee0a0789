package org.lamina.benchmarks.xmla;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.base.Splitter;
import com.google.common.xml.XmlEscapers;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.lamina.benchmarks.BenchmarkFailure;
import org.lamina.benchmarks.mdx.XmlaClient;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "xmla-replay",
        description = "Sends captured XMLA requests. No reply may be a fault or break its own schema, and Discover"
                + " must know every member of a result.")
public final class ReplayCommand implements Callable<Integer> {
    private interface Check {
        void run() throws IOException;
    }

    private final PrintWriter out;
    private final JsonMapper json = new JsonMapper();
    private int passed;
    private int failed;

    @Parameters(index = "0", paramLabel = "URL", description = "The XMLA address.")
    private URI address = URI.create("");

    @Parameters(
            index = "1..*",
            paramLabel = "FILE",
            description = "A JSON object on each line, with an id and the SOAP envelope as its request.")
    private List<Path> files = List.of();

    @Option(
            names = "--rename",
            paramLabel = "FROM=TO",
            description = "Replaces text in each request, in the order given, for captures made of another cube.")
    private Map<String, String> renames = new LinkedHashMap<>();

    @Option(
            names = "--rowsets",
            paramLabel = "FILE",
            description = "A JSON object with the columns that each rowset must start with, as NAME:type.")
    private @Nullable Path rowsets;

    public ReplayCommand(PrintWriter out) {
        this.out = out;
    }

    @Override
    public Integer call() throws IOException {
        Replay replay = new Replay(new XmlaClient(address, "", Duration.ofMinutes(1)));
        for (Path file : files) {
            for (String line : Files.readAllLines(file)) {
                JsonNode capture = json.readTree(line);
                if (!capture.isMissingNode()) {
                    check(
                            capture.required("id").asText(),
                            () -> replay.send(
                                    renamed(capture.required("request").asText())));
                }
            }
        }
        if (rowsets != null) {
            for (Map.Entry<String, JsonNode> rowset :
                    json.readTree(rowsets.toFile()).properties()) {
                String columns = rowset.getValue().required("columns").asText();
                check(
                        rowset.getKey(),
                        () -> replay.checkColumns(
                                rowset.getKey(), Splitter.on(' ').splitToList(columns)));
            }
        }
        out.println(passed + " passed, " + failed + " failed");
        return failed == 0 && passed > 0 ? 0 : 1;
    }

    private void check(String id, Check check) throws IOException {
        try {
            check.run();
            passed++;
        } catch (BenchmarkFailure failure) {
            out.println(id + ": " + failure.getMessage());
            failed++;
        }
    }

    private String renamed(String request) {
        String result = request;
        for (Map.Entry<String, String> rename : renames.entrySet()) {
            result = result.replace(
                    XmlEscapers.xmlContentEscaper().escape(rename.getKey()),
                    XmlEscapers.xmlContentEscaper().escape(rename.getValue()));
        }
        return result;
    }
}
