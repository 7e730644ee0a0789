package org.lamina.benchmarks.ssb;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lamina.benchmarks.peer.DuckDb;

/** Holds the generated data against the rules of the specification. */
class SsbDataTest {
    @TempDir
    static Path folder;

    private static SsbData data;
    private static DuckDb duckDb;

    @BeforeAll
    static void load() throws Exception {
        data = SsbData.under(folder, new Scale(0.01), 1);
        data.generate();
        duckDb = DuckDb.inMemory();
        duckDb.load(data);
    }

    @AfterAll
    static void close() throws SQLException {
        duckDb.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT count(DISTINCT lo_orderkey) = 15000 AND count(*) BETWEEN 59000 AND 61000 FROM lineorder",
                "SELECT count(*) = count(DISTINCT (lo_orderkey, lo_linenumber)) FROM lineorder",
                "SELECT min(lo_orderdate) = 19920101 AND max(lo_orderdate) = 19980802 FROM lineorder",
                "SELECT min(lo_quantity) = 1 AND max(lo_quantity) = 50 AND min(lo_discount) = 0 AND max(lo_discount) = 10 FROM lineorder",
                "SELECT bool_and(lo_revenue = lo_extendedprice * (100 - lo_discount) // 100) FROM lineorder",
                "SELECT bool_and(lo_custkey IN (SELECT c_custkey FROM customer) AND lo_partkey IN (SELECT p_partkey FROM part)"
                        + " AND lo_suppkey IN (SELECT s_suppkey FROM supplier)) FROM lineorder",
                "SELECT count(*) = 300 AND count(DISTINCT c_region) = 5 AND count(DISTINCT c_nation) = 25 FROM customer",
                "SELECT count(DISTINCT p_mfgr) = 5 AND count(DISTINCT p_category) = 25 AND bool_and(p_brand1 ^@ p_category) FROM part",
                "SELECT count(*) = 2557 AND bool_and(d_datekey = strftime(d_day, '%Y%m%d')::integer) FROM dates"
            })
    void theDataKeepsTheRule(String rule) throws SQLException {
        assertThat(duckDb.ask(rule).rows()).containsExactly(List.of("'true'"));
    }

    @Test
    void partsGrowWithTheLogarithmOfTheScale() {
        assertThat(new Scale(10).parts()).isEqualTo(800_000);
    }

    @Test
    void aSeedAlwaysGivesTheSameBytes() {
        Path january = data.files(SsbTable.LINEORDER).get(0);
        assertThat(data.orderLines(Scale.FIRST_DAY, LocalDate.of(1992, 1, 31))).hasSameBinaryContentAs(january);
    }
}
