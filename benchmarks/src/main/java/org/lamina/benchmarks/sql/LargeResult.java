package org.lamina.benchmarks.sql;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Stopwatch;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.arrow.flight.FlightClient;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.Location;
import org.apache.arrow.flight.sql.FlightSqlClient;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VarCharVector;
import org.jspecify.annotations.Nullable;
import org.lamina.benchmarks.BenchmarkFailure;
import org.lamina.benchmarks.report.MarkdownTable;
import org.lamina.benchmarks.report.Timings;

/** Reads all 17 columns of the order lines. Each reader adds up every number and the length of every text. */
public final class LargeResult {
    private static final String QUERY = "SELECT * FROM lineorder";
    private static final int WARM_UP = 25;
    private static final int FETCH_SIZE = 10_000;

    private record Totals(long rows, long sum) {}

    private final int rounds;
    private final Map<String, Timings> times = new LinkedHashMap<>();
    private @Nullable Totals expected;

    public LargeResult(int rounds) {
        this.rounds = rounds;
    }

    /** The others are compared with this one, so call it first. */
    public void overFlight(int port) throws Exception {
        try (BufferAllocator allocator = new RootAllocator();
                FlightSqlClient client =
                        new FlightSqlClient(FlightClient.builder(allocator, Location.forGrpcInsecure("127.0.0.1", port))
                                .build())) {
            time("Lamina over Flight SQL", () -> read(client));
        }
    }

    public void overJdbc(String name, Connection connection) throws Exception {
        try (PreparedStatement query = connection.prepareStatement(QUERY)) {
            query.setFetchSize(FETCH_SIZE);
            time(name, () -> read(query));
        }
    }

    public MarkdownTable table() {
        MarkdownTable table = new MarkdownTable(
                String.format(Locale.ROOT, "%,d rows", requireNonNull(expected).rows()), "Time (ms)", "Times as long");
        double flight = times.values().iterator().next().medianMillis();
        times.forEach((name, timings) -> table.row(name, timings.medianMillis(), timings.medianMillis() / flight));
        return table;
    }

    private void time(String name, Callable<Totals> reading) throws Exception {
        for (int round = -WARM_UP; round < rounds; round++) {
            Stopwatch watch = Stopwatch.createStarted();
            Totals totals = reading.call();
            if (round >= 0) {
                times.computeIfAbsent(name, _ -> new Timings()).add(watch.elapsed());
            }
            if (expected != null && !totals.equals(expected)) {
                throw new BenchmarkFailure(name + " gave " + totals + ", not " + expected + ".");
            }
            expected = totals;
        }
    }

    private static Totals read(FlightSqlClient client) throws Exception {
        long rows = 0;
        long sum = 0;
        try (FlightStream stream =
                client.getStream(client.execute(QUERY).getEndpoints().getFirst().getTicket())) {
            while (stream.next()) {
                int count = stream.getRoot().getRowCount();
                rows += count;
                for (FieldVector vector : stream.getRoot().getFieldVectors()) {
                    sum += total(vector, count);
                }
            }
        }
        return new Totals(rows, sum);
    }

    /** The texts are ASCII, so the last offset is the sum of their lengths. */
    private static long total(FieldVector vector, int count) {
        if (vector instanceof VarCharVector) {
            return vector.getOffsetBuffer().getInt((long) count * Integer.BYTES);
        }
        ArrowBuf buffer = vector.getDataBuffer();
        IntBuffer numbers = buffer.nioBuffer(0, count * Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asIntBuffer();
        long sum = 0;
        for (int row = 0; row < count; row++) {
            sum += numbers.get(row);
        }
        return sum;
    }

    private static Totals read(PreparedStatement query) throws SQLException {
        long rows = 0;
        long sum = 0;
        try (ResultSet result = query.executeQuery()) {
            boolean[] isText = new boolean[result.getMetaData().getColumnCount()];
            for (int column = 0; column < isText.length; column++) {
                isText[column] = result.getMetaData().getColumnType(column + 1) == Types.VARCHAR;
            }
            for (; result.next(); rows++) {
                for (int column = 0; column < isText.length; column++) {
                    sum += isText[column] ? result.getString(column + 1).length() : result.getInt(column + 1);
                }
            }
        }
        return new Totals(rows, sum);
    }
}
