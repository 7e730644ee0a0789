package org.lamina.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lamina.server.Shop;

/** Runs the commands of docs/administration.md, on the table that it shows. */
class AdministrationPageTest {
    @TempDir
    Path folder;

    @Test
    void everyCommandSucceedsAndNoRowIsLost() throws IOException {
        String page = Files.readString(Path.of("../docs/administration.md"));
        Shop shop = new Shop(folder);
        String sale = blocks(page, "yaml").getFirst().replace("tables:\n", "");
        shop.write("model.yaml", Shop.MODEL.replaceFirst("(?s)  sale:.*?(?=cubes:)", Matcher.quoteReplacement(sale)));
        shop.run("deploy", shop.model().toString()).ok();
        Files.createDirectory(folder.resolve("incoming"));
        shop.sales("incoming/sale1.csv", "2024-01-15,1,10", "2024-02-15,2,20");
        shop.run("process").ok();
        shop.sales("incoming/sale2.csv", "2024-01-16,1,5");

        StringBuilder printed = new StringBuilder();
        for (String line : String.join("", blocks(page, "sh")).lines().toList()) {
            String[] arguments = Splitter.on(' ')
                    .omitEmptyStrings()
                    .splitToStream(line.replaceFirst("#.*", ""))
                    .skip(1)
                    .map(word -> word.equals("$ID") ? firstBackup(shop) : word.replace("$", folder + "/"))
                    .toArray(String[]::new);
            Shop.Ended ended = shop.run(arguments);
            assertThat(ended.status()).as("%s: %s", line, ended.err()).isZero();
            printed.append(ended.out());
        }

        assertThat(printed)
                .contains("(incremental)", "is sound", "Restored backup", "is detached", "is back", "would archive");
        assertThat(folder.resolve("OUT/product.csv")).content(UTF_8).contains("1,\"Äpfel\"");
        assertThat(folder.resolve("OUT/sale-2024-01.parquet")).isNotEmptyFile();
        assertThat(shop.run("sql", "--format=csv", "SELECT sum(amount) AS total FROM sale")
                        .ok())
                .isEqualTo("total\n35.00\n");
        assertThat(shop.run("sql", "SELECT * FROM sale").failedWith(1))
                .contains("lamina unarchive sale --month 2024-01");
        assertThat(shop.run("verify-backups", folder + "/BACKUPS", "--data", folder + "/none")
                        .ok())
                .contains("is sound");
        assertThat(folder.resolve("none")).doesNotExist();
    }

    private String firstBackup(Shop shop) {
        String row = shop.run("backups", folder + "/BACKUPS", "--format=csv")
                .ok()
                .lines()
                .toList()
                .get(1);
        return row.substring(0, row.indexOf(','));
    }

    private static List<String> blocks(String page, String language) {
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(page)
                .results()
                .map(block -> block.group(1))
                .toList();
    }
}
