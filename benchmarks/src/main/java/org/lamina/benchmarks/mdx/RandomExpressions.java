package org.lamina.benchmarks.mdx;

import com.google.common.collect.ImmutableList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.lamina.benchmarks.mdx.Vocabulary.Tier;
import org.lamina.benchmarks.mdx.Vocabulary.Tree;

/**
 * Draws well-typed MDX expressions from templates. In a template, {@code $} and a letter stands for a further expression,
 * as {@link #part} lists them.
 */
final class RandomExpressions {
    private static final Pattern PLACE = Pattern.compile("\\$(\\w)");

    private static final ImmutableList<String> PLAIN_SETS = ImmutableList.of(
            "$L.Members",
            "$L.Members",
            "$p.Children",
            "{$x}",
            "{$x, $x, $x}",
            "$x.Siblings",
            "{$x : $x}",
            "Descendants($p, $L)");

    /** Each gives members of the one level. */
    private static final ImmutableList<String> LEVEL_SETS = ImmutableList.of(
            "Head($s, $k)",
            "Tail($s, $k)",
            "Subset($s, $k, $k)",
            "Filter($s, $b)",
            "Filter($s, $b)",
            "Order($s, $n, $O)",
            "Order($s, $t, $O)",
            "TopCount($s, $k, $n)",
            "BottomCount($s, $k, $n)",
            "TopPercent($s, $k0, $M)",
            "BottomPercent($s, $k0, $M)",
            "TopSum($s, $k000, $M)",
            "BottomSum($s, $k000, $M)",
            "Union($s, $s)",
            "Union($s, $s, ALL)",
            "Except($s, $s)",
            "Intersect($s, $s)",
            "Distinct({$s, $s})",
            "Hierarchize($s)",
            "{$s, $s}",
            "Generate($s, {$H.CurrentMember.NextMember})",
            "Generate($s, Head($H.CurrentMember.Siblings, $k))",
            "Generate($s, {$H.CurrentMember.FirstSibling}, ALL)",
            "Extract(CrossJoin($s, Head($o, 3)), $H)",
            "Exists($s, $S)",
            "LastPeriods($k, $x)",
            "StripCalculatedMembers($s)");

    private static final ImmutableList<String> MIXED_SETS = ImmutableList.of(
            "$s",
            "$s",
            "{$S, $S}",
            "Hierarchize($S)",
            "Hierarchize($S, POST)",
            "DrilldownLevel($s)",
            "DrilldownMember($S, $S)",
            "DrilldownLevelTop($s, $k, , $M)",
            "DrilldownLevelBottom($s, $k, , $M)",
            "ToggleDrillState($s, {$x})",
            "Ascendants($m)",
            "Generate($s, Ascendants($H.CurrentMember))",
            "Descendants($p, $L, $F)",
            "Descendants($p, 1, $F)",
            "Order($S, $n, $O)",
            "Filter($S, $b)",
            "TopCount($S, $k, $n)",
            "Except($S, $S)",
            "Head($S, $k)",
            "{$m, $m}",
            "Generate($s, TopCount($H.CurrentMember.Children, $k, $n))");

    private static final ImmutableList<String> MEMBERS = ImmutableList.of(
            "$m.Parent",
            "$m.PrevMember",
            "$m.NextMember",
            "$m.Lag($k)",
            "$m.Lead($k)",
            "$m.FirstChild",
            "$m.LastChild",
            "$m.FirstSibling",
            "$m.LastSibling",
            "Ancestor($m, 1)",
            "Ancestor($m, $L)",
            "$s.Item(0).Item(0)",
            "$H.DefaultMember",
            "IIf($b, $m, $m)");

    private static final ImmutableList<String> TIME_NUMBERS = ImmutableList.of(
            "Sum(Ytd($m), $n)",
            "Aggregate(Qtd($m), $M)",
            "Sum(PeriodsToDate($L, $m), $n)",
            "Avg(LastPeriods($k, $m), $n)",
            "($M, ParallelPeriod($L, 1, $m))",
            "($M, OpeningPeriod($L, $m))",
            "($M, ClosingPeriod($L, $m))");

    private static final ImmutableList<String> NUMBERS = ImmutableList.of(
            "($M, $m)",
            "($M, $m)",
            "($n + $n)",
            "($n - $n)",
            "($n * $n)",
            "($n / $n)",
            "(- $n)",
            "Abs($n)",
            "IIf($b, $n, $n)",
            "IIf($b, $n, NULL)",
            "CoalesceEmpty($n, $n)",
            "CASE WHEN $b THEN 1.0 * $n ELSE 1.0 * $n END",
            "Sum($c, $n)",
            "Sum($c, $n)",
            "Avg($c, $n)",
            "Min($c, $n)",
            "Max($c, $n)",
            "Median($c, $n)",
            "Stdev($c, $n)",
            "VarP($c, $n)",
            "Count($c)",
            "Count(CrossJoin($c, {$M}), EXCLUDEEMPTY)",
            "Aggregate(Distinct($s), $M)",
            "Rank($m, $c)",
            "Rank($m, $c, $n)",
            "$m.Level.Ordinal",
            "Len($t)");

    private static final ImmutableList<String> CONDITIONS = ImmutableList.of(
            "($n > $k000)",
            "($n < $k0000)",
            "($n > $n)",
            "($n <= $n)",
            "($n = $n)",
            "IsEmpty($n)",
            "(NOT IsEmpty($M))",
            "(NOT $b)",
            "($b AND $b)",
            "($b OR $b)",
            "($b XOR $b)",
            "($m IS $m)",
            "($t < \"M\")",
            "(InStr($t, \"a\") > 0)");

    private static final ImmutableList<String> TEXTS = ImmutableList.of(
            "$H.CurrentMember.Name",
            "$H.CurrentMember.UniqueName",
            "$H.CurrentMember.Level.Name",
            "Left($t, $k)",
            "UCase($t)",
            "($t || $t)",
            "IIf($b, $t, $t)");

    /** The hierarchy and level that an expression is about, and how much deeper it may nest. */
    private record Focus(Tree tree, int tier, int depth) {
        Focus deeper() {
            return new Focus(tree, tier, depth - 1);
        }

        Tier level() {
            return tree.tiers().get(tier);
        }
    }

    private final SplittableRandom random;
    private final List<Tree> trees;
    private final List<String> measures;

    RandomExpressions(SplittableRandom random, List<Tree> trees, List<String> measures) {
        this.random = random;
        this.trees = trees;
        this.measures = measures;
    }

    /** Fills a template in, about one of the tree's levels. */
    String fill(String template, Tree tree, int depth) {
        return fill(template, focus(tree, depth));
    }

    <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String fill(String template, Focus focus) {
        return PLACE.matcher(template)
                .replaceAll(
                        place -> Matcher.quoteReplacement(part(place.group(1).charAt(0), focus)));
    }

    private String part(char kind, Focus focus) {
        return switch (kind) {
            case 'H' -> focus.tree().name();
            case 'L' -> focus.level().name();
            case 'M' -> oneOf(measures);
            case 'O' -> oneOf(List.of("ASC", "DESC", "BASC", "BDESC"));
            case 'F' -> oneOf(List.of("SELF", "BEFORE", "SELF_AND_BEFORE"));
            case 'k' -> Integer.toString(random.nextInt(1, 6));
            case 'x' -> oneOf(focus.level().members());
            case 'p' -> oneOf(focus.tree().tiers().get(focus.tier() - 1).members());
            case 's' -> nested(LEVEL_SETS, PLAIN_SETS, focus);
            case 'S' -> nested(MIXED_SETS, PLAIN_SETS, focus(focus.tree(), focus.depth()));
            case 'c' ->
                nested(LEVEL_SETS, List.of("$s", "$H.CurrentMember.Siblings", "$H.CurrentMember.Children"), focus);
            case 'o' ->
                fill(
                        "$s",
                        focus(
                                oneOf(trees.stream()
                                        .filter(tree -> !tree.equals(focus.tree()))
                                        .toList()),
                                0));
            case 'm' -> nested(MEMBERS, List.of("$x", "$H.CurrentMember", "$H.CurrentMember"), focus);
            case 'n' -> number(random.nextBoolean() ? focus : focus(oneOf(trees), focus.depth()));
            case 'b' -> nested(CONDITIONS, List.of("($M > $k000)", "($M < $k0000)", "(NOT IsEmpty($M))"), focus);
            case 't' -> nested(TEXTS, List.of("$H.CurrentMember.Name"), focus);
            default -> throw new IllegalArgumentException("No such part: " + kind);
        };
    }

    private String number(Focus focus) {
        boolean ofTime = focus.tree().isTime() && random.nextBoolean();
        return nested(ofTime ? TIME_NUMBERS : NUMBERS, List.of("$M", "$M", "$M", "$k"), focus);
    }

    private String nested(List<String> compound, List<String> plain, Focus focus) {
        boolean stop = focus.depth() <= 0 || random.nextInt(5) == 0;
        return stop
                ? fill(oneOf(plain), new Focus(focus.tree(), focus.tier(), 0))
                : fill(oneOf(compound), focus.deeper());
    }

    private Focus focus(Tree tree, int depth) {
        return new Focus(tree, random.nextInt(1, tree.tiers().size()), depth);
    }
}
