package org.lamina.engine.expression;

import static java.util.Objects.requireNonNull;

import org.lamina.store.dictionary.Dictionary;

/** The texts of a column, by their codes in its dictionary. */
record StoredTexts(Dictionary dictionary) implements Decoder {
    @Override
    public Object decode(long code) {
        return requireNonNull(dictionary.value((int) code));
    }

    @Override
    public byte[] utf8(long code) {
        return dictionary.utf8((int) code);
    }
}
