package org.lamina.xmla.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Writes XML as UTF-8 through one buffer. Any text is safe to write. A failure of the stream is thrown as an
 * {@link UncheckedIOException}.
 */
public final class XmlWriter {
    private static final int BUFFER_BYTES = 64 * 1024;
    private static final int LONGEST_NUMBER = 20;
    private static final int LONGEST_CHARACTER = 8;

    private final OutputStream out;
    private final byte[] buffer;
    private final Deque<Tag> open = new ArrayDeque<>();
    private int size;
    private boolean inStartTag;
    private boolean sent;

    public XmlWriter(OutputStream out) {
        this(out, BUFFER_BYTES);
    }

    /** The buffer must hold the longest attribute name. */
    public XmlWriter(OutputStream out, int bufferBytes) {
        this.out = out;
        buffer = new byte[bufferBytes];
    }

    public XmlWriter start(String name) {
        return start(new Tag(name));
    }

    public XmlWriter start(Tag tag) {
        finishStartTag();
        put(tag.opening);
        open.push(tag);
        inStartTag = true;
        return this;
    }

    public XmlWriter attribute(String name, String value) {
        startAttribute(name);
        putEscaped(value);
        put('"');
        return this;
    }

    public XmlWriter attribute(String name, long value) {
        startAttribute(name);
        putNumber(value);
        put('"');
        return this;
    }

    /** Writes an element's name just as its tags have it. Escaping it as text would change its own escapes. */
    public XmlWriter attribute(String name, Tag value) {
        startAttribute(name);
        put(value.name().getBytes(UTF_8));
        put('"');
        return this;
    }

    /** Writes an attribute of ours that is encoded already, with the space before it. */
    void attribute(byte[] encoded) {
        put(encoded);
    }

    public XmlWriter text(String text) {
        finishStartTag();
        putEscaped(text);
        return this;
    }

    public XmlWriter text(long number) {
        finishStartTag();
        putNumber(number);
        return this;
    }

    public XmlWriter element(String name, String text) {
        return start(name).text(text).end();
    }

    public XmlWriter element(Tag tag, String text) {
        return start(tag).text(text).end();
    }

    public XmlWriter element(Tag tag, long number) {
        return start(tag).text(number).end();
    }

    /** Writes markup of ours as it is. Never pass it a user's text. */
    public XmlWriter markup(String xml) {
        return markup(xml.getBytes(UTF_8));
    }

    /** Writes what another writer has written. */
    public XmlWriter markup(byte[] xml) {
        finishStartTag();
        put(xml);
        return this;
    }

    public XmlWriter end() {
        Tag tag = open.pop();
        if (inStartTag) {
            put('/');
            finishStartTag();
        } else {
            put(tag.closing);
        }
        return this;
    }

    /** Ends all open elements and sends what is buffered. */
    public void finish() {
        while (!open.isEmpty()) {
            end();
        }
        send();
    }

    /** Whether some of the document has reached the stream, so that no other can take its place. */
    public boolean hasSent() {
        return sent;
    }

    private void startAttribute(String name) {
        put(' ');
        putAscii(name);
        put('=');
        put('"');
    }

    private void finishStartTag() {
        if (inStartTag) {
            inStartTag = false;
            put('>');
        }
    }

    private void putEscaped(String text) {
        int index = 0;
        while (index < text.length()) {
            reserve(LONGEST_CHARACTER);
            index = putPlain(text, index);
            if (index < text.length()) {
                index += putAny(text, index);
            }
        }
    }

    /** Copies characters while they are one byte that needs no escape, and returns where it stopped. */
    private int putPlain(String text, int from) {
        int to = Math.min(text.length(), from + buffer.length - size);
        int offset = size - from;
        int index = from;
        for (; index < to; index++) {
            char c = text.charAt(index);
            if (c < ' ' || c > '~' || c == '<' || c == '>' || c == '&' || c == '"' || c == '_') {
                break;
            }
            buffer[offset + index] = (byte) c;
        }
        size = offset + index;
        return index;
    }

    /** Returns how many chars it consumed. */
    private int putAny(String text, int index) {
        int codePoint = text.codePointAt(index);
        switch (codePoint) {
            case '<' -> putAscii("&lt;");
            case '>' -> putAscii("&gt;");
            case '&' -> putAscii("&amp;");
            case '"' -> putAscii("&quot;");
            // Left bare, these would be normalised by the reader.
            case '\t', '\n', '\r' -> putAscii("&#" + codePoint + ";");
            case '_' -> putAscii(ControlCharacters.looksLikeEscape(text, index) ? ControlCharacters.escape('_') : "_");
            default -> {
                if (Character.isBmpCodePoint(codePoint) && ControlCharacters.isForbidden((char) codePoint)) {
                    putAscii(ControlCharacters.escape((char) codePoint));
                } else {
                    put(Character.toString(codePoint).getBytes(UTF_8));
                }
            }
        }
        return Character.charCount(codePoint);
    }

    private void putNumber(long number) {
        if (number < 0) {
            putAscii(Long.toString(number));
            return;
        }
        reserve(LONGEST_NUMBER);
        for (long rest = number; rest >= 10; rest /= 10) {
            size++;
        }
        int index = size++;
        long rest = number;
        do {
            buffer[index--] = (byte) ('0' + rest % 10);
            rest /= 10;
        } while (rest > 0);
    }

    private void putAscii(String text) {
        reserve(text.length());
        for (int i = 0; i < text.length(); i++) {
            buffer[size + i] = (byte) text.charAt(i);
        }
        size += text.length();
    }

    private void put(char c) {
        reserve(1);
        buffer[size++] = (byte) c;
    }

    private void put(byte[] bytes) {
        if (bytes.length <= buffer.length - size) {
            System.arraycopy(bytes, 0, buffer, size, bytes.length);
            size += bytes.length;
            return;
        }
        int done = 0;
        while (done < bytes.length) {
            reserve(1);
            int count = Math.min(bytes.length - done, buffer.length - size);
            System.arraycopy(bytes, done, buffer, size, count);
            size += count;
            done += count;
        }
    }

    private void reserve(int bytes) {
        if (size + bytes > buffer.length) {
            send();
        }
    }

    /** Sends what is buffered. */
    public void send() {
        sent = true;
        try {
            out.write(buffer, 0, size);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        size = 0;
    }
}
