package org.lamina.model.yaml;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lamina.model.error.LaminaException;

class ModelMistakesTest {
    /** Each case changes one text of a valid model into another. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            timezone: | timzone: | 2 | Unknown key 'timzone' under 'model'. Did you mean 'timezone'?
            Europe/Zurich | Europe/Zurik | 2 | Did you mean 'Europe/Zurich'?
            weight: double | weight: doubel | 17 | There is no type 'doubel'. Did you mean 'double'?
            "decimal(12,2)" | decimal(12,2) | 17 | in quotes
            {product_id: product} | {product_id: prodcut} | 18 | Did you mean 'product'?
            {product_id: product} | {customer: product} | 18 | Column 'customer' is text, but product.product_id
            partition: sold_on | partition: customer | 19 | A partition is a date or timestamp
            source: erp | source: epr | 20 | Did you mean 'erp'?
            fact: sale | fact: sales | 23 | There is no table 'sales'. Did you mean 'sale'?
            calendar: sold_on | calendar: amount | 25 | A calendar needs a date or timestamp
            calendar: sold_on | calendar: sold_on, fiscal_year_start: 13 | 25 | from 1 to 12
            via: product_id | via: customer | 27 | is not a reference. Did you mean 'product_id'?
            category_id.name | category_id.nam | 28 | Table category has no column 'nam'. Did you mean 'name'?
            name: name} | parent: category_id} | 28 | has to be the only level
            name: name} | operator: name} | 28 | 'operator' does not go with a level without 'parent'
            name: name} | hide_if: blankname} | 28 | Did you mean 'blank_name'?
            sum: amount | sum: customer | 30 | SUM needs a number
            sum: amount | sum: amount, max: amount | 30 | needs exactly one of
            sum: amount | sum: amount + 1 | 30 | Cannot compile amount + 1
            sum: amount | sum: amount, over_time: lastt | 30 | Did you mean 'last'?
            sum: amount | sum: amount, over_time: last, time: Product | 30 | no time dimension 'Product'. Did you mean 'Date'?
            Customers: { | amount: { | 31 | differ only in letter case
            Customers: { | Amount: { | 31 | appears twice
            Date.Month | Date.Mnth | 34 | Did you mean 'Date.Month'?
            """)
    void namesFileLineAndNearestName(String valid, String mistaken, int line, String message) {
        assertThatThrownBy(() -> ModelReaderTest.read(ModelReaderTest.SHOP.replace(valid, mistaken)))
                .isInstanceOf(LaminaException.class)
                .hasMessageStartingWith("shop.yaml, line " + line + ": ")
                .hasMessageContaining(message);
    }

    /** Each case is a line after the model's last cube. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            `  Both: {combines: [Sale]}` | Did you mean 'Sales'?
            `  Both: {combines: [Sales], measures: {Amuont: {from: Sales}}}` | Did you mean 'Amount'?
            roles: {A: {cubes: {Sale: all}}} | Did you mean 'Sales'?
            roles: {A: {cubes: {Sales: none}}} | Did you mean 'all'?
            roles: {A: {cubes: {Sales: {hierarchies: {Prodct: none}}}}} | Did you mean 'Product'?
            roles: {A: {cubes: {Sales: {hierarchies: {Product: {top: Brand, bottom: Category}}}}}} | Level Brand is below
            roles: {A: {cubes: {Sales: {hierarchies: {Product: {members: []}}}}}} | at least one 'allow' or 'deny'
            roles: {A: {cubes: {Sales: {hidden_measures: [Amont]}}}} | Did you mean 'Amount'?
            """)
    void checksCombinedCubesAndRoles(String line, String message) {
        assertThatThrownBy(() -> ModelReaderTest.read(ModelReaderTest.SHOP + line))
                .hasMessageStartingWith("shop.yaml, line 35: ")
                .hasMessageContaining(message);
    }
}
