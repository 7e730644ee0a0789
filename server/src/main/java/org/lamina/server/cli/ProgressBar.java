package org.lamina.server.cli;

import com.google.common.base.Ascii;
import java.util.Locale;
import org.lamina.clients.api.RunStatus;
import org.lamina.server.output.TerminalText;

/** One line on a terminal that is drawn over and over. Without a terminal it draws nothing. */
final class ProgressBar implements AutoCloseable {
    private static final int BAR_WIDTH = 20;
    private static final int MAX_LETTERS = 79;
    private static final String ERASE_LINE = "\r\u001b[K";

    private final Shell shell;
    private boolean drawn;

    ProgressBar(Shell shell) {
        this.shell = shell;
    }

    void show(RunStatus.Progress progress) {
        if (shell.hasTerminal()) {
            shell.err().append(ERASE_LINE).append(line(progress)).flush();
            drawn = true;
        }
    }

    void erase() {
        if (drawn) {
            shell.err().append(ERASE_LINE).flush();
            drawn = false;
        }
    }

    @Override
    public void close() {
        erase();
    }

    /** Under 80 letters, since a line that wraps cannot be erased. */
    static String line(RunStatus.Progress progress) {
        StringBuilder line = new StringBuilder();
        double share = Math.min(1, progress.share());
        if (share > 0) {
            int filled = (int) (share * BAR_WIDTH);
            line.append("  [")
                    .append("#".repeat(filled))
                    .append(".".repeat(BAR_WIDTH - filled))
                    .append("] ")
                    .append((int) (share * 100))
                    .append('%');
        }
        if (progress.rows() > 0) {
            line.append(String.format(Locale.ROOT, "  %,d rows", progress.rows()));
        }
        return Ascii.truncate(TerminalText.oneLine(progress.stage()), MAX_LETTERS - line.length(), "...") + line;
    }
}
