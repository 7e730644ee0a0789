package org.lamina.store.file;

import com.google.flatbuffers.FlatBufferBuilder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.arrow.flatbuf.Block;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Type;

/**
 * Arrow's metadata for a file of one batch of integer columns. It is built with Arrow's format classes alone: the vector
 * library would add an allocator, JVM flags and JSON start-up time to every command.
 */
final class ArrowMessages {
    private ArrowMessages() {}

    record IntegerField(String name, int width, Map<String, String> metadata) {}

    static ByteBuffer schema(List<IntegerField> fields) {
        FlatBufferBuilder builder = new FlatBufferBuilder();
        return message(builder, MessageHeader.Schema, schema(builder, fields, Map.of()), 0);
    }

    static ByteBuffer batch(List<IntegerField> fields, int rows) {
        FlatBufferBuilder builder = new FlatBufferBuilder();
        RecordBatch.startNodesVector(builder, fields.size());
        fields.forEach(field -> FieldNode.createFieldNode(builder, rows, 0));
        int nodes = builder.endVector();
        long bodyLength = bodyLength(fields, rows);
        long offset = bodyLength;
        RecordBatch.startBuffersVector(builder, fields.size() * 2);
        // A flat buffer is built backwards: each column's values, then its empty validity buffer.
        for (int i = fields.size() - 1; i >= 0; i--) {
            long length = (long) rows * fields.get(i).width();
            offset -= padded(length);
            Buffer.createBuffer(builder, offset, length);
            Buffer.createBuffer(builder, offset, 0);
        }
        int buffers = builder.endVector();
        RecordBatch.startRecordBatch(builder);
        RecordBatch.addLength(builder, rows);
        RecordBatch.addNodes(builder, nodes);
        RecordBatch.addBuffers(builder, buffers);
        return message(builder, MessageHeader.RecordBatch, RecordBatch.endRecordBatch(builder), bodyLength);
    }

    static ByteBuffer footer(
            List<IntegerField> fields,
            int rows,
            Map<String, String> metadata,
            long batchOffset,
            int batchHeaderLength) {
        FlatBufferBuilder builder = new FlatBufferBuilder();
        int schema = schema(builder, fields, metadata);
        Footer.startRecordBatchesVector(builder, 1);
        Block.createBlock(builder, batchOffset, batchHeaderLength, bodyLength(fields, rows));
        int batches = builder.endVector();
        Footer.startFooter(builder);
        Footer.addVersion(builder, MetadataVersion.V5);
        Footer.addSchema(builder, schema);
        Footer.addRecordBatches(builder, batches);
        builder.finish(Footer.endFooter(builder));
        return builder.dataBuffer();
    }

    /** The marker that ends the stream of messages. */
    static ByteBuffer end() {
        return framed(ByteBuffer.allocate(0));
    }

    static long padded(long length) {
        return (length + 7) & ~7L;
    }

    private static long bodyLength(List<IntegerField> fields, int rows) {
        return fields.stream()
                .mapToLong(field -> padded((long) rows * field.width()))
                .sum();
    }

    private static int schema(FlatBufferBuilder builder, List<IntegerField> fields, Map<String, String> metadata) {
        int fieldVector = Schema.createFieldsVector(
                builder,
                fields.stream().mapToInt(field -> field(builder, field)).toArray());
        int metadataVector = Schema.createCustomMetadataVector(builder, pairs(builder, metadata));
        Schema.startSchema(builder);
        Schema.addFields(builder, fieldVector);
        Schema.addCustomMetadata(builder, metadataVector);
        return Schema.endSchema(builder);
    }

    private static int field(FlatBufferBuilder builder, IntegerField field) {
        return Field.createField(
                builder,
                builder.createString(field.name()),
                false,
                Type.Int,
                Int.createInt(builder, field.width() * Byte.SIZE, field.width() == Long.BYTES),
                0,
                Field.createChildrenVector(builder, new int[0]),
                Field.createCustomMetadataVector(builder, pairs(builder, field.metadata())));
    }

    private static int[] pairs(FlatBufferBuilder builder, Map<String, String> metadata) {
        return new TreeMap<>(metadata)
                .entrySet().stream()
                        .mapToInt(pair -> KeyValue.createKeyValue(
                                builder, builder.createString(pair.getKey()), builder.createString(pair.getValue())))
                        .toArray();
    }

    private static ByteBuffer message(FlatBufferBuilder builder, byte kind, int header, long bodyLength) {
        builder.finish(Message.createMessage(builder, MetadataVersion.V5, kind, header, bodyLength, 0));
        return framed(builder.dataBuffer());
    }

    private static ByteBuffer framed(ByteBuffer message) {
        int length = (int) padded(message.remaining());
        return ByteBuffer.allocate(2 * Integer.BYTES + length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(-1)
                .putInt(length)
                .put(message)
                .clear();
    }
}
