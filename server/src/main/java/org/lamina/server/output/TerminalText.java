package org.lamina.server.output;

import java.util.HexFormat;
import java.util.stream.Collectors;

/** Text from data, made safe to show on a terminal. */
public final class TerminalText {
    private TerminalText() {}

    /** Spells out control characters, which could otherwise break a line or command the terminal. */
    public static String oneLine(String text) {
        StringBuilder shown = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char letter = text.charAt(i);
            switch (letter) {
                case '\n' -> shown.append("\\n");
                case '\r' -> shown.append("\\r");
                case '\t' -> shown.append("\\t");
                default -> {
                    if (Character.isISOControl(letter)) {
                        shown.append("\\x").append(HexFormat.of().toHexDigits((byte) letter));
                    } else {
                        shown.append(letter);
                    }
                }
            }
        }
        return shown.toString();
    }

    /** As {@link #oneLine}, but line breaks stay. */
    public static String lines(String text) {
        return text.lines().map(TerminalText::oneLine).collect(Collectors.joining("\n"));
    }
}
