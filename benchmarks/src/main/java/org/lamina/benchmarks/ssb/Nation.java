package org.lamina.benchmarks.ssb;

import java.util.List;
import java.util.SplittableRandom;

/** The 25 nations, in the order of their TPC-H keys. Each region has five, and each nation ten cities. */
enum Nation {
    ALGERIA("AFRICA"),
    ARGENTINA("AMERICA"),
    BRAZIL("AMERICA"),
    CANADA("AMERICA"),
    EGYPT("MIDDLE EAST"),
    ETHIOPIA("AFRICA"),
    FRANCE("EUROPE"),
    GERMANY("EUROPE"),
    INDIA("ASIA"),
    INDONESIA("ASIA"),
    IRAN("MIDDLE EAST"),
    IRAQ("MIDDLE EAST"),
    JAPAN("ASIA"),
    JORDAN("MIDDLE EAST"),
    KENYA("AFRICA"),
    MOROCCO("AFRICA"),
    MOZAMBIQUE("AFRICA"),
    PERU("AMERICA"),
    CHINA("ASIA"),
    ROMANIA("EUROPE"),
    SAUDI_ARABIA("MIDDLE EAST"),
    VIETNAM("ASIA"),
    RUSSIA("EUROPE"),
    UNITED_KINGDOM("EUROPE"),
    UNITED_STATES("AMERICA");

    static final int CITIES = 10;
    private static final List<Nation> ALL = List.of(values());

    private final String region;

    Nation(String region) {
        this.region = region;
    }

    static Nation draw(SplittableRandom random) {
        return Draws.oneOf(random, ALL);
    }

    String label() {
        return name().replace('_', ' ');
    }

    String region() {
        return region;
    }

    /** The nation's name cut or padded to nine characters, and a digit. */
    String city(int digit) {
        return (label() + " ".repeat(9)).substring(0, 9) + digit;
    }

    int dialingCode() {
        return 10 + ALL.indexOf(this);
    }
}
