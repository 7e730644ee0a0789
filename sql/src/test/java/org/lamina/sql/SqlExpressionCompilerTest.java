package org.lamina.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lamina.model.error.LaminaException;
import org.lamina.model.expression.Expression;
import org.lamina.model.table.Tables;
import org.lamina.model.yaml.ModelReader;

class SqlExpressionCompilerTest {
    private static final Tables TABLES = ModelReader.read(Path.of("model.yaml"), """
            name: Shop
            tables:
              product: {key: id, columns: {id: integer, name: text, weight: double}}
              sale:
                columns: {product_id: integer, price: "decimal(12,2)", quantity: integer, year: integer, Sold On: date}
                references: {product_id: product}
            """, new SqlExpressionCompiler())
            .model()
            .tables();

    private static Expression compile(String sql) {
        return new SqlExpressionCompiler().compile(sql, TABLES.get("sale"), TABLES);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            price * QUANTITY                       ; MULTIPLY(price, quantity)                                ; decimal(38,2)
            price - 1                              ; SUBTRACT(price, 1.00)                                    ; decimal(38,2)
            quantity * quantity                    ; MULTIPLY(quantity, quantity)                             ; bigint
            quantity / 2                           ; DIVIDE(CAST(quantity AS double), 2.0)                    ; double
            year + 1                               ; ADD(year, 1)                                             ; bigint
            upper(product_id.name) || '!'          ; CONCAT(UPPER(product_id.name), '!')                      ; text
            case when quantity > 1 then price else 0 end ; CASE(GREATER(quantity, 1), price, 0.00)            ; decimal(38,2)
            extract(month from "Sold On")          ; MONTH(Sold On)                                           ; bigint
            date_trunc('month', "Sold On")::date   ; START_OF_MONTH(Sold On)                                  ; date
            1 + 2                                  ; 3                                                        ; bigint
            """)
    void compiles(String sql, String expression, String type) {
        assertThat(compile(sql)).hasToString(expression);
        assertThat(compile(sql).type()).hasToString(type);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            prise * 2             ; Did you mean 'price'?
            product_id.wieght * 2 ; Did you mean 'weight'?
            price *               ; Line 1
            price 2               ; Line 1
            sum(price)            ; about one row
            (select 1)            ; about one row
            sqrt(price) + 1       ; cannot use SQRT
            now()                 ; current time
            version()             ; depend on the connection
            """)
    void explainsMistakes(String sql, String message) {
        assertThatThrownBy(() -> compile(sql))
                .isInstanceOf(LaminaException.class)
                .hasMessageContaining(message);
    }
}
