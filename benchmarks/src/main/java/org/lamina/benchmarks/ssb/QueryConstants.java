package org.lamina.benchmarks.ssb;

import static org.lamina.benchmarks.ssb.Draws.between;

import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;

/** Random constants for the query templates, each as selective as the one that the specification prints. */
final class QueryConstants {
    private QueryConstants() {}

    static Map<String, Object> draw(SplittableRandom random) {
        Map<String, Object> constants = new HashMap<>();
        drawDates(random, constants);
        drawPlaces(random, constants);
        drawParts(random, constants);
        int discount = between(random, 0, 8);
        int quantity = between(random, 1, 41);
        int quantities = between(random, 1, 27);
        constants.put("threeDiscounts", discount + " AND " + (discount + 2));
        constants.put("tenQuantities", quantity + " AND " + (quantity + 9));
        constants.put("halfOfQuantities", quantities + " AND " + (quantities + 23));
        return constants;
    }

    /** Single years, months and weeks are whole ones, so not from 1998, where orders end in August. */
    private static void drawDates(SplittableRandom random, Map<String, Object> constants) {
        LocalDate month = LocalDate.of(between(random, 1992, 1997), between(random, 1, 12), 1);
        int firstOfSix = between(random, 1992, 1993);
        constants.put("year", month.getYear());
        constants.put("nextYear", month.getYear() + 1);
        constants.put("firstOfSixYears", firstOfSix);
        constants.put("lastOfSixYears", firstOfSix + 5);
        constants.put("monthNumber", DateRows.monthNumber(month));
        constants.put("monthName", DateRows.monthName(month));
        constants.put("week", between(random, 2, 52));
    }

    private static void drawPlaces(SplittableRandom random, Map<String, Object> constants) {
        Nation nation = Nation.draw(random);
        int city = random.nextInt(Nation.CITIES);
        constants.put("region", nation.region());
        constants.put("nation", nation.label());
        constants.put("city", nation.city(city));
        constants.put("otherCity", nation.city((city + random.nextInt(1, Nation.CITIES)) % Nation.CITIES));
    }

    private static void drawParts(SplittableRandom random, Map<String, Object> constants) {
        int manufacturer = between(random, 1, 5);
        String category = "MFGR#" + manufacturer + between(random, 1, 5);
        // Brands compare as text, so eight in a row must share their tens digit.
        int firstOfEight = 10 * between(random, 1, 3) + between(random, 0, 2);
        constants.put("manufacturer", "MFGR#" + manufacturer);
        constants.put("otherManufacturer", "MFGR#" + ((manufacturer + random.nextInt(4)) % 5 + 1));
        constants.put("category", category);
        constants.put("brand", category + between(random, 1, 40));
        constants.put("firstOfEightBrands", category + firstOfEight);
        constants.put("lastOfEightBrands", category + (firstOfEight + 7));
    }
}
