package org.lamina.benchmarks.mdx;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/** One of the benchmark's MDX queries. */
record Report(String title, String mdx) {
    private static final Pattern YEAR = Pattern.compile("199[2-7]");
    private static final int FIRST_YEAR = 1992;
    static final int FULL_YEARS = 6;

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

    /** The same report on other facts. Before the data's first year comes its last full one. */
    Report yearsEarlier(int years) {
        return new Report(
                title,
                YEAR.matcher(mdx)
                        .replaceAll(year -> Integer.toString(FIRST_YEAR
                                + Math.floorMod(Integer.parseInt(year.group()) - years - FIRST_YEAR, FULL_YEARS))));
    }
}
