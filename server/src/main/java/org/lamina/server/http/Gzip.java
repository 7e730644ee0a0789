package org.lamina.server.http;

import com.google.common.base.Splitter;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpRequest;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;

/** Compresses a reply on its worker, at the fastest level: markup repeats so much that this gains most there is. */
final class Gzip extends GZIPOutputStream {
    private static final int BUFFER_BYTES = 16 << 10;

    private Gzip(OutputStream out) throws IOException {
        super(out, BUFFER_BYTES);
        def.setLevel(Deflater.BEST_SPEED);
    }

    static Gzip onto(ReplyBody empty) {
        try {
            return new Gzip(empty);
        } catch (IOException e) {
            throw new AssertionError("The header fits a reply's buffer, so nothing is sent yet", e);
        }
    }

    static boolean isAcceptedBy(HttpRequest request) {
        return request.headers().getAll(HttpHeaderNames.ACCEPT_ENCODING).stream()
                .flatMap(Splitter.on(',')::splitToStream)
                .map(coding -> coding.replace(" ", "").toLowerCase(Locale.ROOT))
                .anyMatch(coding -> coding.matches("gzip(;.*)?") && !coding.matches("gzip;q=0(\\.0*)?"));
    }

    /** Frees the compressor's memory, without the ending that would make a part look whole. */
    void discard() {
        def.end();
    }
}
