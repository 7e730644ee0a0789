package org.lamina.benchmarks.ssb;

import static org.lamina.benchmarks.ssb.Draws.between;
import static org.lamina.benchmarks.ssb.Draws.oneOf;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Customers, suppliers and parts, with the vocabularies of TPC-H. */
final class DimensionRows {
    private static final String ADDRESS_CHARACTERS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ,";
    private static final List<String> SEGMENTS = words("AUTOMOBILE BUILDING FURNITURE MACHINERY HOUSEHOLD");
    private static final List<String> GRADES = words("STANDARD SMALL MEDIUM LARGE ECONOMY PROMO");
    private static final List<String> FINISHES = words("ANODIZED BURNISHED PLATED POLISHED BRUSHED");
    private static final List<String> METALS = words("TIN NICKEL BRASS STEEL COPPER");
    private static final List<String> CONTAINER_SIZES = words("SM LG MED JUMBO WRAP");
    private static final List<String> CONTAINERS = words("CASE BOX BAG JAR PKG PACK CAN DRUM");
    private static final List<String> COLORS = words("""
            almond antique aquamarine azure beige bisque black blanched blue blush brown burlywood burnished \
            chartreuse chiffon chocolate coral cornflower cornsilk cream cyan dark deep dim dodger drab firebrick \
            floral forest frosted gainsboro ghost goldenrod green grey honeydew hot indian ivory khaki lace lavender \
            lawn lemon light lime linen magenta maroon medium metallic midnight mint misty moccasin navajo navy olive \
            orange orchid pale papaya peach peru pink plum powder puff purple red rose rosy royal saddle salmon sandy \
            seashell sienna sky slate smoke snow spring steel tan thistle tomato turquoise violet wheat white yellow""");

    private DimensionRows() {}

    static List<Object> customer(int key, SplittableRandom random) {
        List<Object> row = company("Customer#", key, random);
        row.add(oneOf(random, SEGMENTS));
        return row;
    }

    static List<Object> supplier(int key, SplittableRandom random) {
        return company("Supplier#", key, random);
    }

    static List<Object> part(int key, SplittableRandom random) {
        String manufacturer = "MFGR#" + between(random, 1, 5);
        String category = manufacturer + between(random, 1, 5);
        return List.of(
                key,
                oneOf(random, COLORS) + " " + oneOf(random, COLORS),
                manufacturer,
                category,
                category + between(random, 1, 40),
                oneOf(random, COLORS),
                oneOf(random, GRADES) + " " + oneOf(random, FINISHES) + " " + oneOf(random, METALS),
                between(random, 1, 50),
                oneOf(random, CONTAINER_SIZES) + " " + oneOf(random, CONTAINERS));
    }

    private static List<Object> company(String prefix, int key, SplittableRandom random) {
        Nation nation = Nation.draw(random);
        return new ArrayList<>(List.of(
                key,
                prefix + Strings.padStart(Integer.toString(key), 9, '0'),
                address(random),
                nation.city(random.nextInt(Nation.CITIES)),
                nation.label(),
                nation.region(),
                nation.dialingCode() + "-" + between(random, 100, 999) + "-" + between(random, 100, 999) + "-"
                        + between(random, 1000, 9999)));
    }

    private static String address(SplittableRandom random) {
        char[] address = new char[between(random, 6, 24)];
        for (int i = 0; i < address.length; i++) {
            address[i] = ADDRESS_CHARACTERS.charAt(random.nextInt(ADDRESS_CHARACTERS.length()));
        }
        return new String(address);
    }

    private static List<String> words(String text) {
        return Splitter.on(' ').splitToList(text);
    }
}
