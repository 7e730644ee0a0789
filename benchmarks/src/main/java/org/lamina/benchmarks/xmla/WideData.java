package org.lamina.benchmarks.xmla;

import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.lamina.benchmarks.peer.DuckDb;
import org.lamina.benchmarks.peer.Folders;
import org.lamina.benchmarks.peer.LaminaFolder;

/** A cube with large levels, in Lamina and in DuckDB. Every family of articles sells in every region. */
record WideData(Path folder) {
    static final int REGIONS = 100;
    static final int FAMILIES = 1_000;
    static final int CUSTOMERS = 100_000;
    static final int ARTICLES = 1_000_000;

    void load() throws IOException, InterruptedException, SQLException {
        Folders.fresh(folder);
        List<String> tables = List.of("customer", "article", "sale");
        try (DuckDb duckDb = new DuckDb(duckDbFile())) {
            duckDb.execute(dimension("customer", "region", REGIONS, CUSTOMERS));
            duckDb.execute(dimension("article", "family", FAMILIES, ARTICLES));
            duckDb.execute("""
                    CREATE TABLE sale AS
                    SELECT (i // %s + i %% 100 * 1000)::INTEGER AS customer, i::INTEGER AS article,
                           (hash(i) %% 100000 / 100)::DECIMAL(9, 2) AS amount
                    FROM range(%s) AS numbers(i)""".formatted(FAMILIES, ARTICLES));
            for (String table : tables) {
                duckDb.execute("COPY " + table + " TO " + DuckDb.literal(csv(table)));
            }
        }
        lamina().run("deploy", copy("model.yaml").toString());
        for (String table : tables) {
            lamina().run("load", table, csv(table));
        }
    }

    LaminaFolder lamina() {
        return new LaminaFolder(folder.resolve("lamina"));
    }

    Path duckDbFile() {
        return folder.resolve("wide.duckdb");
    }

    Path mondrianSchema() throws IOException {
        return copy("mondrian-schema.xml");
    }

    private static String dimension(String table, String parent, int parents, int rows) {
        return """
                CREATE TABLE %s AS
                SELECT i::INTEGER AS id, printf('%s %%04d', i %% %s) AS %2$s, printf('%1$s %%07d', i) AS name
                FROM range(%s) AS numbers(i)""".formatted(table, parent, parents, rows);
    }

    private String csv(String table) {
        return folder.resolve(table + ".csv").toString();
    }

    private Path copy(String resource) throws IOException {
        return Files.write(
                folder.resolve(resource), Resources.toByteArray(Resources.getResource(WideData.class, resource)));
    }
}
