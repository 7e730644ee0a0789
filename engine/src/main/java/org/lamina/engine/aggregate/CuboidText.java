package org.lamina.engine.aggregate;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteArrayDataInput;
import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.lamina.engine.lookup.TableLookups;
import org.lamina.model.expression.Aggregation;
import org.lamina.model.expression.Aggregator;
import org.lamina.model.expression.ColumnPath;
import org.lamina.model.expression.Expression;
import org.lamina.model.expression.ExpressionText;
import org.lamina.model.table.Reference;
import org.lamina.model.table.Table;
import org.lamina.model.table.Tables;

/** Spells out a cuboid, so that an archived segment's aggregates go on answering when the model declares others. */
final class CuboidText {
    private CuboidText() {}

    static String attachmentName(String definition) {
        return "cuboid." + definition;
    }

    static ByteBuffer write(Cuboid cuboid) {
        ByteArrayDataOutput out = ByteStreams.newDataOutput();
        writeText(cuboid.name(), out);
        List<Expression> keys =
                cuboid.keys().values().stream().flatMap(List::stream).toList();
        out.writeInt(keys.size());
        keys.forEach(key -> writeText(ExpressionText.write(key), out));
        out.writeInt(cuboid.states().size());
        for (Aggregation state : cuboid.states()) {
            writeText(state.aggregator().name(), out);
            writeText(ExpressionText.write(state.argument()), out);
        }
        return ByteBuffer.wrap(out.toByteArray());
    }

    /** Empty if a column that it reads is gone, or is stored in another way by now. */
    static Optional<Cuboid> read(ByteBuffer text, String definition, TableLookups lookups) {
        byte[] bytes = new byte[text.limit()];
        text.get(0, bytes);
        ByteArrayDataInput in = ByteStreams.newDataInput(bytes);
        String name = readText(in);
        List<Expression> keys = Stream.generate(() -> ExpressionText.read(readText(in)))
                .limit(in.readInt())
                .toList();
        List<Aggregation> states = Stream.generate(
                        () -> new Aggregation(Aggregator.valueOf(readText(in)), ExpressionText.read(readText(in))))
                .limit(in.readInt())
                .toList();
        Tables tables = lookups.context().snapshot().model().tables();
        boolean readable = Stream.concat(keys.stream(), states.stream().map(Aggregation::argument))
                .flatMap(expression -> expression.inputs().stream())
                .allMatch(input ->
                        exists(tables, lookups.table().table(), input.path(), input instanceof Expression.Matched));
        return readable
                ? Optional.of(Cuboid.of(name, keys, states, lookups))
                        .filter(cuboid -> cuboid.definition().equals(definition))
                : Optional.empty();
    }

    private static boolean exists(Tables tables, Table from, ColumnPath path, boolean isReference) {
        Optional<Reference> reference = from.reference(path.first());
        return path.isOwnColumn()
                ? from.findColumn(path.first()).isPresent() && (!isReference || reference.isPresent())
                : reference
                        .filter(found -> exists(tables, tables.get(found.table()), path.rest(), isReference))
                        .isPresent();
    }

    private static void writeText(String text, ByteArrayDataOutput out) {
        byte[] utf8 = text.getBytes(UTF_8);
        out.writeInt(utf8.length);
        out.write(utf8);
    }

    private static String readText(ByteArrayDataInput in) {
        byte[] utf8 = new byte[in.readInt()];
        in.readFully(utf8);
        return new String(utf8, UTF_8);
    }
}
