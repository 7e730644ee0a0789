package org.lamina.server.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.google.common.io.Resources;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Set;
import org.lamina.clients.api.Query;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.IoFailures;
import org.lamina.model.error.LaminaException;

/** The FoodMart sample database, and a model of its sales in 1997. */
public final class FoodMart {
    public static final String FACTS = "sales_fact_1997";

    /** What the demo shows. */
    public static final List<Query> QUESTIONS =
            List.of(new Query(Query.MDX, """
                    SELECT {[Measures].[Unit Sales], [Measures].[Customer Count], [Measures].[Profit]} ON COLUMNS,
                      {[Time].[1997], [Time].[1997].Children} ON ROWS
                    FROM [Sales]""", null, false, false, true, false, null), Query.sql("""
                    SELECT s.store_state, SUM(f.unit_sales) AS unit_sales, COUNT(DISTINCT f.customer_id) AS customers
                    FROM sales_fact_1997 f JOIN store s ON s.store_id = f.store_id
                    GROUP BY s.store_state ORDER BY s.store_state"""));

    private static final String DATABASE = "foodmart";
    private static final String INSERT = "INSERT INTO \"";
    private static final Set<String> TABLES =
            Set.of(FACTS, "time_by_day", "product_class", "product", "store", "customer", "promotion");

    private final Path folder;

    /** Keeps its files in a folder of their own inside a store's. */
    public FoodMart(Path dataFolder) {
        this.folder = dataFolder.toAbsolutePath().normalize().resolve("demo");
    }

    public Path modelFile() {
        return folder.resolve("foodmart.yaml");
    }

    /** Writes the database and, last, the model. Those of an earlier demo stay, since the user may have changed them. */
    public void unpack() {
        if (Files.exists(modelFile())) {
            return;
        }
        try {
            Files.createDirectories(folder);
            unpackDatabase();
            String url = "jdbc:hsqldb:file:" + folder.resolve(DATABASE);
            String model = Resources.toString(Resources.getResource(FoodMart.class, "foodmart.yaml"), UTF_8)
                    .replace(
                            "<url>",
                            String.valueOf(JsonStringEncoder.getInstance().quoteAsString(url)));
            Files.move(
                    Files.writeString(folder.resolve("foodmart.part"), model),
                    modelFile(),
                    StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new LaminaException(
                    ErrorCode.STORE_FAILED,
                    "Cannot write the demo's files to " + folder + ": " + IoFailures.reason(e) + ".",
                    e);
        }
    }

    /** Leaves out the rows of the tables that the model does not read, which would take HSQLDB 15 s and 400 MB to open. */
    private void unpackDatabase() throws IOException {
        try (BufferedReader script = Resources.asCharSource(Resources.getResource(DATABASE + ".script"), UTF_8)
                        .openBufferedStream();
                Writer copy = Files.newBufferedWriter(folder.resolve(DATABASE + ".script"))) {
            for (String line = script.readLine(); line != null; line = script.readLine()) {
                if (!line.startsWith(INSERT)
                        || TABLES.contains(line.substring(INSERT.length(), line.indexOf('"', INSERT.length())))) {
                    copy.append(line).append('\n');
                }
            }
        }
        String properties = Resources.toString(Resources.getResource(DATABASE + ".properties"), UTF_8);
        Files.writeString(folder.resolve(DATABASE + ".properties"), properties + "\nreadonly=true\n");
    }
}
