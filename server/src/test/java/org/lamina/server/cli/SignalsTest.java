package org.lamina.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.lamina.clients.api.Lamina;
import org.lamina.clients.api.LaminaClient;
import org.lamina.clients.api.Operation;
import org.lamina.clients.api.RunStatus;
import org.lamina.server.Shop;

@DisabledOnOs(OS.WINDOWS)
@Timeout(120)
class SignalsTest {
    private Shop shop;
    private Process child;

    @BeforeEach
    void lockTheStore(@TempDir Path folder) {
        shop = new Shop(folder);
        shop.run("deploy", shop.model().toString()).ok();
        shop.run("lock").ok();
    }

    @AfterEach
    void endTheChild() throws InterruptedException {
        if (child != null) {
            child.destroyForcibly().waitFor();
        }
    }

    @Test
    void aRunIsCancelledAndExitsWithItsOwnStatus() throws Exception {
        child = shop.start("process", "--wait");
        BufferedReader output = child.inputReader(UTF_8);
        assertThat(output.lines().filter(line -> line.endsWith("Waiting.")).findFirst())
                .isPresent();
        child.toHandle().destroy();
        assertThat(child.waitFor()).isEqualTo(1);
        assertThat(output.readLine()).contains("was cancelled");
        assertThat(shop.run("runs").ok()).contains("cancelled");
    }

    @Test
    void aServerCancelsItsRunsAndExitsWith0() throws Exception {
        child = shop.start("serve", "--port", "0");
        Lamina client = new LaminaClient(URI.create(awaitUrl()));
        assertThat(client.submit(Operation.Process.of(), Duration.ofHours(1), Duration.ZERO)
                        .hasEnded())
                .isFalse();
        child.toHandle().destroy();
        assertThat(child.waitFor()).isZero();
        assertThat(shop.run("runs").ok()).contains("cancelled");
    }

    @Test
    void aCommandWhoseServerIsKilledSaysThatItCannotTell() throws Exception {
        child = shop.start("serve", "--port", "0");
        String url = awaitUrl();
        CompletableFuture<Shop.Ended> command =
                CompletableFuture.supplyAsync(() -> shop.run("process", "--wait", "--url", url));
        while (!shop.run("runs").ok().contains("running")) {
            Thread.sleep(20);
        }
        child.destroyForcibly().waitFor();
        assertThat(command.join().failedWith(1)).contains("may have committed");
        assertThat(shop.run("runs").ok()).contains("killed");
    }

    @Test
    void progressIsDrawnOnATerminalAndErasedAtTheEnd() {
        StringWriter err = new StringWriter();
        Shell shell = new Shell(Map.of(), InputStream.nullInputStream(), Writer.nullWriter(), err, true);
        shell.requestStop();
        assertThat(Main.run(shell, "process", "--wait", "--data", shop.data().toString()))
                .isEqualTo(1);
        assertThat(err.toString()).matches("(?s).*\r\u001b\\[K[a-z].*\r\u001b\\[K.*cancelled\\.\\R");
        assertThat(ProgressBar.line(new RunStatus.Progress("read sale", 25_000, 0.25)))
                .isEqualTo("read sale  [#####...............] 25%  25,000 rows");
    }

    private String awaitUrl() {
        return child.inputReader(UTF_8)
                .lines()
                .filter(line -> line.startsWith("Serving "))
                .findFirst()
                .orElseThrow()
                .substring("Serving ".length());
    }
}
