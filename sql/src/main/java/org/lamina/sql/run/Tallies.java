package org.lamina.sql.run;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.lamina.engine.expression.Scalars;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.type.Values;
import org.lamina.sql.block.SetFunction;
import org.lamina.sql.term.Operations;

/** The aggregate functions. */
final class Tallies {
    private Tallies() {}

    static Tally of(SetFunction call, Allowance allowance) {
        Tally tally = switch (call.name()) {
            case COUNT -> new Count();
            case SUM, TOTAL, AVG -> new Sum(call);
            case MIN -> new Extreme(1, 0);
            case MAX -> new Extreme(-1, 0);
            case ARG_MIN -> new Extreme(1, 1);
            case ARG_MAX -> new Extreme(-1, 1);
            case MEDIAN, QUANTILE_CONT -> new Gathered(allowance, Tallies::interpolated);
            case QUANTILE_DISC -> new Gathered(allowance, Tallies::reached);
            case MODE -> new Gathered(allowance, Tallies::commonest);
            case STRING_AGG -> new Gathered(allowance, rows -> joined(call, rows));
            case CORR, REGR_AVGX, REGR_AVGY, REGR_SXX, REGR_SYY, REGR_SXY, REGR_SLOPE, REGR_INTERCEPT, REGR_R2 ->
                new Regression(call.name());
            default -> new Spread(call.name());
        };
        return (call.distinct() ? new Distinct(tally, call.arguments().size(), allowance) : tally)
                .needing(call.arguments().size());
    }

    /** The median, unless the rows name another fraction. */
    private static Object interpolated(List<Object[]> rows) {
        double[] values = rows.stream()
                .mapToDouble(row -> ((Number) row[0]).doubleValue())
                .sorted()
                .toArray();
        double fraction = rows.getFirst().length > 1 ? ((Number) rows.getFirst()[1]).doubleValue() : 0.5;
        double place = (fraction < 0 ? 1 + fraction : fraction) * (values.length - 1);
        int below = (int) place;
        double share = place - below;
        return share == 0 || values[below] == values[below + 1]
                ? values[below]
                : values[below] * (1 - share) + values[below + 1] * share;
    }

    /** The first value by which the fraction of all values is reached. */
    private static Object reached(List<Object[]> rows) {
        BigDecimal fraction = new BigDecimal(rows.getFirst()[1].toString());
        List<Object> values =
                rows.stream().map(row -> row[0]).sorted(Values::compare).toList();
        int count = fraction.abs()
                .multiply(BigDecimal.valueOf(values.size()))
                .setScale(0, RoundingMode.CEILING)
                .intValue();
        return (fraction.signum() < 0 ? values.reversed() : values).get(Math.max(0, count - 1));
    }

    /** Of several that are as common, the least. */
    private static Object commonest(List<Object[]> rows) {
        Map<Object, Integer> counts = new TreeMap<>(Values::compare);
        rows.forEach(row -> counts.merge(row[0], 1, Integer::sum));
        return Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
    }

    private static Object joined(SetFunction call, List<Object[]> rows) {
        rows.sort(Sorting.comparator(call.order(), call.terms()));
        StringBuilder text = new StringBuilder(Values.toText(rows.get(0)[0]));
        for (Object[] row : rows.subList(1, rows.size())) {
            text.append(call.arguments().size() > 1 ? row[1] : ",").append(Values.toText(row[0]));
        }
        return text.toString();
    }

    private static final class Count extends Tally {
        private long count;

        @Override
        void take(Object[] values) {
            count++;
        }

        @Override
        Object result() {
            return count;
        }
    }

    /** Exact for exact numbers; for doubles it carries the rounding error of each addition along. */
    private static final class Sum extends Tally {
        private final SetFunction call;
        private BigDecimal exact = BigDecimal.ZERO;
        private double floating;
        private double lost;
        private long count;

        Sum(SetFunction call) {
            this.call = call;
        }

        @Override
        void take(Object[] values) {
            count += values.length > 1 ? (Long) values[1] : 1;
            if (values[0] instanceof Double value) {
                double sum = floating + value;
                lost += Math.abs(floating) >= Math.abs(value) ? (floating - sum) + value : (value - sum) + floating;
                floating = sum;
            } else {
                exact = exact.add(Operations.decimal(values[0]));
            }
        }

        @Override
        @Nullable
        Object result() {
            if (count == 0 && call.name() != SetFunction.Name.TOTAL) {
                return null;
            }
            if (!call.type().isExact()) {
                double sum = exact.doubleValue() + (Double.isFinite(floating) ? floating + lost : floating);
                return call.name() == SetFunction.Name.AVG ? sum / (double) count : sum;
            }
            try {
                return Scalars.exact(exact, call.type());
            } catch (ArithmeticException e) {
                throw new LaminaException(
                        ErrorCode.BAD_VALUE, "Cannot compute " + call + ": " + e.getMessage() + ".", e);
            }
        }
    }

    /** The first argument of the row whose key is the least, or with a negative sign the greatest. */
    private static final class Extreme extends Tally {
        private final int sign;
        private final int key;
        private Object @Nullable [] best;

        Extreme(int sign, int key) {
            this.sign = sign;
            this.key = key;
        }

        @Override
        void take(Object[] values) {
            int order = best == null ? -1 : sign * Integer.signum(Values.compare(values[key], best[key]));
            // A tie goes to the least value, so that the order of rows does not show.
            if (order < 0 || (order == 0 && best != null && Values.compare(values[0], best[0]) < 0)) {
                best = values;
            }
        }

        @Override
        @Nullable
        Object result() {
            return best == null ? null : best[0];
        }
    }

    /** Variance and covariance by Welford's update, which does not subtract two large sums. */
    private static final class Spread extends Tally {
        private final SetFunction.Name name;
        private long count;
        private double firstMean;
        private double secondMean;
        private double products;

        Spread(SetFunction.Name name) {
            this.name = name;
        }

        @Override
        void take(Object[] values) {
            double first = ((Number) values[0]).doubleValue() - firstMean;
            double second = ((Number) values[values.length - 1]).doubleValue();
            count++;
            firstMean += first / (double) count;
            secondMean += (second - secondMean) / (double) count;
            products += first * (second - secondMean);
        }

        @Override
        @Nullable
        Object result() {
            long divisor = switch (name) {
                case VAR_POP, STDDEV_POP, COVAR_POP -> count;
                default -> count - 1;
            };
            if (divisor <= 0) {
                return null;
            }
            double variance = products / (double) divisor;
            return name == SetFunction.Name.STDDEV_POP || name == SetFunction.Name.STDDEV_SAMP
                    ? Math.sqrt(variance)
                    : variance;
        }
    }

    /** The line that fits the first value, y, to the second, x. What divides by a value's spread is NULL if it has none. */
    private static final class Regression extends Tally {
        private final SetFunction.Name name;
        private final Spread both = new Spread(SetFunction.Name.COVAR_POP);
        private final Spread first = new Spread(SetFunction.Name.VAR_POP);
        private final Spread second = new Spread(SetFunction.Name.VAR_POP);

        Regression(SetFunction.Name name) {
            this.name = name;
        }

        @Override
        void take(Object[] values) {
            both.take(values);
            first.take(new Object[] {values[0]});
            second.take(new Object[] {values[1]});
        }

        @Override
        @Nullable
        Object result() {
            if (both.count == 0) {
                return null;
            }
            return switch (name) {
                case REGR_AVGY -> both.firstMean;
                case REGR_AVGX -> both.secondMean;
                case REGR_SYY -> first.products;
                case REGR_SXX -> second.products;
                case REGR_SXY -> both.products;
                default -> second.products == 0 ? null : fit();
            };
        }

        private @Nullable Double fit() {
            // Adding zero turns a negative zero into the one that groups and compares.
            double slope = both.products / second.products + 0.0;
            Double correlation = correlation();
            return switch (name) {
                case REGR_SLOPE -> slope;
                case REGR_INTERCEPT -> both.firstMean - slope * both.secondMean;
                case REGR_R2 -> correlation == null ? 1 : correlation * correlation;
                default -> correlation;
            };
        }

        private @Nullable Double correlation() {
            double spreads = Math.sqrt(first.products) * Math.sqrt(second.products);
            return spreads == 0 ? null : Math.clamp(both.products / spreads, -1.0, 1.0);
        }
    }

    /** A function that needs all its rows at once. */
    private static final class Gathered extends Tally {
        private final Allowance allowance;
        private final Function<List<Object[]>, Object> function;
        private final List<Object[]> rows = new ArrayList<>();

        Gathered(Allowance allowance, Function<List<Object[]>, Object> function) {
            this.allowance = allowance;
            this.function = function;
        }

        @Override
        void take(Object[] values) {
            allowance.hold(values);
            rows.add(values);
        }

        @Override
        @Nullable
        Object result() {
            return rows.isEmpty() ? null : function.apply(rows);
        }
    }

    private static final class Distinct extends Tally {
        private final Tally tally;
        private final int width;
        private final Allowance allowance;
        private final Set<List<Object>> seen = new HashSet<>();

        Distinct(Tally tally, int width, Allowance allowance) {
            this.tally = tally;
            this.width = width;
            this.allowance = allowance;
        }

        @Override
        void take(Object[] values) {
            if (seen.add(Arrays.asList(Arrays.copyOf(values, width)))) {
                allowance.hold(values);
                tally.take(values);
            }
        }

        @Override
        @Nullable
        Object result() {
            return tally.result();
        }
    }
}
