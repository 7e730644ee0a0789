package org.lamina.model.yaml;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.lamina.model.cube.CalculatedMember;
import org.lamina.model.cube.Calculations;
import org.lamina.model.cube.Kpi;
import org.lamina.model.cube.Measure;
import org.lamina.model.cube.NamedSet;

/** Reads what a cube defines in MDX. The formulas are checked by whoever evaluates them. */
final class CalculationReader {
    private static final String[] FORMULA_KEYS = {"mdx", "format", "solve_order", "properties"};

    private CalculationReader() {}

    /** A cube's own keys, and those that every cube may have. */
    static List<String> cubeKeys(String... ownKeys) {
        List<String> common =
                Presentations.with("dimensions", "measures", "default_measure", "members", "sets", "kpis");
        return Stream.concat(Stream.of(ownKeys), common.stream()).toList();
    }

    static Calculations read(Section cube, List<Measure> measures) {
        List<String> measureNames = measures.stream().map(Measure::name).toList();
        return new Calculations(
                cube.find("default_measure").map(measure -> measure.oneOf("measure", measureNames)),
                cube.named("members").stream().map(CalculationReader::member).toList(),
                cube.named("sets").stream().map(CalculationReader::set).toList(),
                cube.named("kpis").stream().map(CalculationReader::kpi).toList());
    }

    static Measure measure(Setting setting) {
        CalculatedMember formula = member(setting);
        return new Measure.Calculated(
                formula.name(),
                formula.mdx(),
                formula.format(),
                formula.solveOrder(),
                formula.properties(),
                formula.presentation());
    }

    private static CalculatedMember member(Setting setting) {
        Section section = setting.section(Presentations.with(FORMULA_KEYS));
        Map<String, String> properties = new LinkedHashMap<>();
        section.named("properties").forEach(property -> properties.put(property.name(), property.text()));
        return new CalculatedMember(
                setting.name(),
                section.get("mdx").text(),
                section.text("format"),
                section.find("solve_order")
                        .map(order -> order.wholeNumber(Integer.MIN_VALUE, Integer.MAX_VALUE))
                        .orElse(0),
                properties,
                Presentations.read(section));
    }

    private static NamedSet set(Setting setting) {
        Section section = setting.section(Presentations.with("mdx"));
        return new NamedSet(setting.name(), section.get("mdx").text(), Presentations.read(section));
    }

    private static Kpi kpi(Setting setting) {
        Section section = setting.section(Presentations.with("value", "goal", "status", "trend"));
        return new Kpi(
                setting.name(),
                section.get("value").text(),
                section.text("goal"),
                section.text("status"),
                section.text("trend"),
                Presentations.read(section));
    }
}
