package org.lamina.server.output;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lamina.clients.api.Rows;

/** A table of one column, such as a plan, as bare lines. */
public final class PlainLines implements Rows {
    private final Writer out;

    public PlainLines(Writer out) {
        this.out = out;
    }

    @Override
    public void header(List<String> columns) {}

    @Override
    public void row(List<@Nullable Object> values) throws IOException {
        out.append(TerminalText.lines(String.valueOf(values.get(0)))).append('\n');
    }

    @Override
    public void end() {}
}
