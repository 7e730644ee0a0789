package org.lamina.mdx.bind;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.lamina.mdx.eval.Category;

/**
 * What a function takes at one position.
 *
 * @param symbols bare words that it takes, such as ASC
 */
public record Parameter(
        List<Category> categories, List<String> symbols, Form form, boolean isOptional, boolean repeats) {
    /** How an argument reaches the function. */
    public enum Form {
        /** Converted to the nearest of the categories. */
        CONVERTED,
        /** Bound, whatever its category. */
        ANY,
        /** As it was written. */
        WRITTEN
    }

    /** Reads {@code level|number?}, {@code ASC|DESC}, {@code set...}, {@code any} or {@code word}. */
    static Parameter parse(String text) {
        List<Category> categories = new ArrayList<>();
        List<String> symbols = new ArrayList<>();
        Form form = Form.CONVERTED;
        for (String choice : Splitter.on('|').split(CharMatcher.anyOf("?.").removeFrom(text))) {
            if (choice.equals("any") || choice.equals("word")) {
                form = choice.equals("any") ? Form.ANY : Form.WRITTEN;
            } else if (Character.isUpperCase(choice.charAt(0))) {
                symbols.add(choice);
            } else {
                categories.add(Category.valueOf(choice.toUpperCase(Locale.ROOT)));
            }
        }
        return new Parameter(categories, symbols, form, text.contains("?"), text.endsWith("..."));
    }

    /** The name of each thing that it takes, for schema rowsets. */
    public List<String> titles() {
        List<String> titles =
                new ArrayList<>(categories.stream().map(Category::title).toList());
        if (form == Form.ANY) {
            titles.add(Category.VALUE.title());
        } else if (!symbols.isEmpty() || form == Form.WRITTEN) {
            titles.add("Symbol");
        }
        return titles;
    }
}
