package org.lamina.loader.value;

import org.lamina.store.file.StoredValues;

/** Converts to the nearest finite double. */
final class DoubleConverter extends Converter {
    /** A double holds every whole number below this, so dividing one by a power of ten rounds only once. */
    private static final long EXACT_BELOW = 1L << 53;

    @Override
    long ofUsualText(byte[] utf8, int from, int to) {
        boolean negative = utf8[from] == '-';
        int start = negative ? from + 1 : from;
        int point = NumberText.point(utf8, start, to);
        long unscaled = NumberText.unscaled(utf8, start, point, to);
        if (unscaled < 0 || unscaled >= EXACT_BELOW) {
            return UNUSUAL;
        }
        double size = (double) unscaled / (double) Digits.powerOfTen(Math.max(0, to - point - 1));
        return StoredValues.ofDouble(negative ? -size : size);
    }

    @Override
    long ofText(String text) {
        boolean zero = NumberText.parse(text).signum() == 0;
        double value = Double.parseDouble(text);
        if (Double.isInfinite(value) || (value == 0 && !zero)) {
            throw new UnfitValueException("is out of range for a double");
        }
        return StoredValues.ofDouble(value);
    }

    @Override
    long ofObject(Object value) {
        return value instanceof Double number && Double.isFinite(number)
                ? StoredValues.ofDouble(number)
                : ofText(value.toString());
    }
}
