package org.lamina.mdx.function;

import static org.lamina.mdx.eval.Category.NUMBER;

import com.google.common.base.Splitter;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.lamina.mdx.bind.Call;
import org.lamina.mdx.bind.FunctionTable;
import org.lamina.mdx.eval.Block;
import org.lamina.mdx.eval.ScalarExpr;
import org.lamina.mdx.eval.Scalars;
import org.lamina.mdx.eval.SetExpr;
import org.lamina.mdx.eval.Sparsity;
import org.lamina.mdx.eval.Walk;
import org.lamina.mdx.space.Tuples;
import org.lamina.semantic.RowGroups;

/** Statistics over a set. Tuples with an empty value are skipped, and with none left the result is empty. */
final class Statistics {
    private static final double WHOLE_PERCENT = 100;

    /** A statistic of at least one value, which may take further arguments in the same row. */
    interface Statistic {
        double of(double[] values, double[] arguments);
    }

    /** Sums over pairs of the products of their distances from the means. */
    private record Pairs(int count, double meanX, double meanY, double xx, double xy, double yy) {
        static Pairs of(double[] xs, double[] ys) {
            double meanX = mean(xs);
            double meanY = mean(ys);
            return new Pairs(
                    xs.length,
                    meanX,
                    meanY,
                    products(xs, meanX, xs, meanX),
                    products(xs, meanX, ys, meanY),
                    products(ys, meanY, ys, meanY));
        }

        double slope() {
            return xy / xx;
        }

        double at(double x) {
            return meanY + slope() * (x - meanX);
        }
    }

    private interface PairStatistic {
        double of(Pairs pairs, double argument);
    }

    private Statistics() {}

    static void define(FunctionTable table) {
        single(table, "Median", "The middle value.", values -> percentile(values, WHOLE_PERCENT / 2));
        single(
                table,
                "FirstQ",
                "The lowest value that a quarter of the values do not exceed.",
                values -> quartile(values, 1));
        single(
                table,
                "ThirdQ",
                "The lowest value that three quarters of the values do not exceed.",
                values -> quartile(values, 3));
        single(table, "Var Variance", "The variance of a sample.", values -> variance(values, 1));
        single(table, "VarP VarianceP", "The variance of a population.", values -> variance(values, 0));
        single(table, "Stdev Stddev", "The standard deviation of a sample.", values -> Math.sqrt(variance(values, 1)));
        single(
                table,
                "StdevP StddevP",
                "The standard deviation of a population.",
                values -> Math.sqrt(variance(values, 0)));
        table.function(
                "Percentile",
                "set, number, number",
                NUMBER,
                "The value at a percentage, interpolated between its neighbours.",
                call -> statistic(
                        call,
                        0,
                        call.over(call.set(0), 1),
                        List.of(call.scalar(2)),
                        (values, percent) -> percentile(values, percent[0])));
        paired(
                table,
                "Correlation",
                "The correlation of two values.",
                (pairs, none) -> pairs.xy() / Math.sqrt(pairs.xx() * pairs.yy()));
        paired(
                table,
                "Covariance",
                "The covariance of two values in a population.",
                (pairs, none) -> pairs.xy() / pairs.count());
        paired(
                table,
                "CovarianceN",
                "The covariance of two values in a sample.",
                (pairs, none) -> pairs.xy() / (pairs.count() - 1));
        paired(table, "LinRegSlope", "The slope of the line that fits y to x best.", (pairs, none) -> pairs.slope());
        paired(
                table,
                "LinRegIntercept",
                "Where the line that fits y to x best has x = 0.",
                (pairs, none) -> pairs.at(0));
        paired(
                table,
                "LinRegR2",
                "The share of the variance of y that a line in x explains.",
                (pairs, none) -> pairs.slope() * pairs.xy() / pairs.yy());
        paired(
                table,
                "LinRegVariance",
                "The variance of y around the line that fits it to x best.",
                (pairs, none) -> Math.max(0, pairs.yy() - pairs.slope() * pairs.xy()) / (pairs.count() - 2));
        table.function(
                "LinRegPoint",
                "number, set, number, number?",
                NUMBER,
                "The y, at the given x, of the line that fits y to x best.",
                call -> paired(call, 1, call.scalar(0), Pairs::at));
    }

    /** For each row, the values over its set that are not empty, in the set's order or ascending. Rows may share an array. */
    static double[][] present(Walk walk, Block block, SetExpr set, ScalarExpr value, boolean sorted) {
        Tuples[] sets = set.evaluate(block);
        RowGroups alike = Walk.alike(block, set, sets, value);
        int[] rows = alike.firstRows();
        double[][] present = new double[rows.length][];
        walk.eachPresent(block.select(rows), Walk.select(sets, rows), value, (row, tuples, values, start) -> {
            DoubleStream numbers = IntStream.range(start, start + tuples.size())
                    .filter(each -> !values.isEmpty(each))
                    .mapToDouble(values::number);
            present[row] = (sorted ? numbers.sorted() : numbers).toArray();
        });
        return Arrays.stream(alike.groupOfRow())
                .mapToObj(group -> present[group])
                .toArray(double[][]::new);
    }

    static ScalarExpr statistic(
            Call call, int setArgument, ScalarExpr value, List<ScalarExpr> arguments, Statistic statistic) {
        SetExpr set = call.set(setArgument);
        return call.toScalar(block -> {
                    double[][] present = present(call.walk(set), block, set, value, false);
                    List<Scalars> more = arguments.stream()
                            .map(argument -> argument.evaluate(block))
                            .toList();
                    return Scalars.of(
                            block.size(),
                            row -> present[row].length == 0
                                    ? null
                                    : statistic.of(
                                            present[row],
                                            more.stream()
                                                    .mapToDouble(each -> each.number(row))
                                                    .toArray()));
                })
                .withSparsity(Sparsity.present(probe -> probe.presentOver(set, value)))
                .shared();
    }

    private static void single(
            FunctionTable table, String names, String description, ToDoubleFunction<double[]> statistic) {
        for (String name : Splitter.on(' ').split(names)) {
            table.function(
                    name,
                    "set, number?",
                    NUMBER,
                    description,
                    call -> statistic(
                            call,
                            0,
                            call.over(call.set(0), 1),
                            List.of(),
                            (values, none) -> statistic.applyAsDouble(values)));
        }
    }

    private static void paired(FunctionTable table, String name, String description, PairStatistic statistic) {
        table.function(
                name,
                "set, number, number?",
                NUMBER,
                description,
                call -> paired(call, 0, ScalarExpr.literal(0L), statistic));
    }

    /** The set is followed by y and then by x. */
    private static ScalarExpr paired(Call call, int setArgument, ScalarExpr argument, PairStatistic statistic) {
        SetExpr set = call.set(setArgument);
        ScalarExpr y = call.over(set, setArgument + 1);
        ScalarExpr x = call.over(set, setArgument + 2);
        return call.toScalar(block -> {
                    Scalars results = new Scalars(block.size());
                    Scalars arguments = argument.evaluate(block);
                    call.walk(set)
                            .each(
                                    block,
                                    set.lists(block),
                                    inner -> List.of(x.evaluate(inner), y.evaluate(inner)),
                                    (row, tuples, both, start) -> {
                                        int[] rows = IntStream.range(start, start + tuples.size())
                                                .filter(each -> !both.get(0).isEmpty(each)
                                                        && !both.get(1).isEmpty(each))
                                                .toArray();
                                        if (rows.length > 0) {
                                            Pairs pairs = Pairs.of(
                                                    Arrays.stream(rows)
                                                            .mapToDouble(both.get(0)::number)
                                                            .toArray(),
                                                    Arrays.stream(rows)
                                                            .mapToDouble(both.get(1)::number)
                                                            .toArray());
                                            results.setNumber(row, statistic.of(pairs, arguments.number(row)));
                                        }
                                    });
                    return results;
                })
                .shared();
    }

    private static double percentile(double[] values, double percent) {
        if (Double.isNaN(percent)) {
            return percent;
        }
        Arrays.sort(values);
        double place = Math.clamp(percent / WHOLE_PERCENT, 0.0, 1.0) * (values.length - 1);
        int below = (int) place;
        return place == below || values[below] == values[below + 1]
                ? values[below]
                : values[below] + (place - below) * (values[below + 1] - values[below]);
    }

    private static double quartile(double[] values, int quarters) {
        Arrays.sort(values);
        return values[(int) Math.ceil(values.length * (quarters / 4.0)) - 1];
    }

    private static double variance(double[] values, int lostDegrees) {
        double mean = mean(values);
        return products(values, mean, values, mean) / (values.length - lostDegrees);
    }

    private static double mean(double[] values) {
        return Arrays.stream(values).sum() / values.length;
    }

    private static double products(double[] xs, double meanX, double[] ys, double meanY) {
        return IntStream.range(0, xs.length)
                .mapToDouble(i -> (xs[i] - meanX) * (ys[i] - meanY))
                .sum();
    }
}
