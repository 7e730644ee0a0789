package org.lamina.clients.jdbc.wire;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The encoding of messages: a version, then fields in a fixed order, each value after a byte that gives its type. */
public final class Wire {
    public static final String PATH = "/jdbc";
    public static final String CONTENT_TYPE = "application/x-lamina-jdbc";

    private static final int VERSION = 1;

    private static final byte NULL = 0;
    private static final byte BOOLEAN = 1;
    private static final byte WHOLE = 2;
    private static final byte SHORT_DECIMAL = 3;
    private static final byte LONG_DECIMAL = 4;
    private static final byte DOUBLE = 5;
    private static final byte TEXT = 6;
    private static final byte DATE = 7;
    private static final byte TIMESTAMP = 8;

    private static final int DIGITS_IN_A_LONG = 18;

    /** Far more than any type has, and few enough to compute with. */
    private static final int MOST_DECIMAL_BYTES = 512;

    private Wire() {}

    interface Content {
        void writeTo(CodedOutputStream out) throws IOException;
    }

    static byte[] encode(Content content) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        CodedOutputStream out = CodedOutputStream.newInstance(bytes);
        try {
            out.writeUInt32NoTag(VERSION);
            content.writeTo(out);
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    static CodedInputStream open(byte[] message) throws IOException {
        CodedInputStream in = CodedInputStream.newInstance(message);
        if (in.readUInt32() != VERSION) {
            throw new IOException("the driver and the server are not of one version of Lamina");
        }
        return in;
    }

    /** Each value is null, or a Boolean, Long, BigDecimal, Double, String, LocalDate or LocalDateTime. */
    static void writeValues(List<@Nullable Object> values, CodedOutputStream out) throws IOException {
        out.writeUInt32NoTag(values.size());
        for (Object value : values) {
            writeValue(value, out);
        }
    }

    static List<@Nullable Object> readValues(CodedInputStream in) throws IOException {
        List<@Nullable Object> values = new ArrayList<>();
        try {
            for (int left = in.readUInt32(); left > 0; left--) {
                values.add(readValue(in));
            }
        } catch (DateTimeException | NumberFormatException e) {
            throw new IOException(e.getMessage(), e);
        }
        return values;
    }

    static <E> E readChoice(E[] choices, CodedInputStream in) throws IOException {
        int index = in.readUInt32();
        if (index < 0 || index >= choices.length) {
            throw new IOException("it has an unknown code " + index);
        }
        return choices[index];
    }

    private static void writeValue(@Nullable Object value, CodedOutputStream out) throws IOException {
        if (value == null) {
            out.write(NULL);
        } else if (value instanceof String) {
            out.write(TEXT);
            out.writeStringNoTag((String) value);
        } else if (value instanceof Long) {
            out.write(WHOLE);
            out.writeSInt64NoTag((Long) value);
        } else if (value instanceof BigDecimal) {
            writeDecimal((BigDecimal) value, out);
        } else if (value instanceof Double) {
            out.write(DOUBLE);
            out.writeDoubleNoTag((Double) value);
        } else if (value instanceof Boolean) {
            out.write(BOOLEAN);
            out.writeBoolNoTag((Boolean) value);
        } else if (value instanceof LocalDate) {
            out.write(DATE);
            out.writeSInt64NoTag(((LocalDate) value).toEpochDay());
        } else {
            LocalDateTime timestamp = (LocalDateTime) value;
            out.write(TIMESTAMP);
            out.writeSInt64NoTag(timestamp.toEpochSecond(ZoneOffset.UTC));
            out.writeUInt32NoTag(timestamp.get(ChronoField.NANO_OF_SECOND));
        }
    }

    private static void writeDecimal(BigDecimal value, CodedOutputStream out) throws IOException {
        boolean isShort = value.precision() <= DIGITS_IN_A_LONG;
        out.write(isShort ? SHORT_DECIMAL : LONG_DECIMAL);
        if (isShort) {
            out.writeSInt64NoTag(value.scaleByPowerOfTen(value.scale()).longValue());
        } else {
            out.writeByteArrayNoTag(value.unscaledValue().toByteArray());
        }
        out.writeSInt32NoTag(value.scale());
    }

    private static @Nullable Object readValue(CodedInputStream in) throws IOException {
        byte type = in.readRawByte();
        switch (type) {
            case NULL:
                return null;
            case BOOLEAN:
                return in.readBool();
            case WHOLE:
                return in.readSInt64();
            case SHORT_DECIMAL:
                return BigDecimal.valueOf(in.readSInt64(), in.readSInt32());
            case LONG_DECIMAL:
                byte[] digits = in.readByteArray();
                if (digits.length > MOST_DECIMAL_BYTES) {
                    throw new IOException("a decimal has over a thousand digits");
                }
                return new BigDecimal(new BigInteger(digits), in.readSInt32());
            case DOUBLE:
                return in.readDouble();
            case TEXT:
                return in.readString();
            case DATE:
                return LocalDate.ofEpochDay(in.readSInt64());
            case TIMESTAMP:
                return LocalDateTime.ofEpochSecond(in.readSInt64(), in.readUInt32(), ZoneOffset.UTC);
            default:
                throw new IOException("it has an unknown type " + type);
        }
    }
}
