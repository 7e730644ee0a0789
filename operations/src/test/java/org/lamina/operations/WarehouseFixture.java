package org.lamina.operations;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.lamina.operations.request.RunResult;

/** Gives each test a warehouse of its own. */
abstract class WarehouseFixture {
    @TempDir
    Path folder;

    Warehouse warehouse;

    @BeforeEach
    void openWarehouse() {
        warehouse = new Warehouse(folder);
    }

    @AfterEach
    void closeWarehouse() {
        warehouse.close();
    }

    static List<Path> filesIn(Path top) throws IOException {
        try (Stream<Path> files = Files.walk(top)) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }

    /** The file cut at its start, middle and end, with a byte more, and with a bit changed at places all over it. */
    static List<byte[]> damagedCopies(byte[] whole) {
        List<byte[]> copies = new ArrayList<>();
        IntStream.of(0, 5, whole.length / 2, whole.length - 1, whole.length + 1)
                .forEach(length -> copies.add(Arrays.copyOf(whole, length)));
        for (int at = 0; at < whole.length; at += whole.length / 7 + 1) {
            byte[] altered = whole.clone();
            altered[at] ^= 4;
            copies.add(altered);
        }
        return copies;
    }

    static String text(RunResult result) {
        return String.join("\n", result.report());
    }
}
