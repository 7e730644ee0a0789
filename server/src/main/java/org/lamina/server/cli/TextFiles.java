package org.lamina.server.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.lamina.model.error.IoFailures;
import org.lamina.model.error.LaminaException;

/** Reads the files that a command names. */
final class TextFiles {
    private static final int MAX_BYTES = 16 << 20;

    private TextFiles() {}

    static String read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return read(in, file.toString());
        } catch (IOException e) {
            throw unreadable(file.toString(), e);
        }
    }

    static String read(InputStream in, String name) {
        try {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw RootCommand.wrongCall(name + " is larger than the limit of " + (MAX_BYTES >> 20) + " MiB.");
            }
            String text = StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (CharacterCodingException e) {
            throw RootCommand.wrongCall(name + " is not UTF-8 text. Save it as UTF-8.");
        } catch (IOException e) {
            throw unreadable(name, e);
        }
    }

    private static LaminaException unreadable(String name, IOException cause) {
        return RootCommand.wrongCall("Cannot read " + name + ": " + IoFailures.reason(cause) + ".");
    }
}
