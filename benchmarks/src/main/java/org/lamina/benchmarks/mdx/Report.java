package org.lamina.benchmarks.mdx;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.util.List;

/** One of the benchmark's MDX queries. */
record Report(String title, String mdx) {
    /** In the file, each query follows a comment that is its title. */
    static List<Report> all() throws IOException {
        String text = Resources.toString(Resources.getResource(Report.class, "reports.mdx"), UTF_8);
        return Splitter.onPattern("(?m)^-- ")
                .omitEmptyStrings()
                .splitToStream(text)
                .map(part -> new Report(
                        part.substring(0, part.indexOf('\n')),
                        part.substring(part.indexOf('\n')).strip()))
                .toList();
    }
}
