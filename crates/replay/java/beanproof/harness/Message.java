package beanproof.harness;

import java.util.Arrays;

/** One frame of the protocol that {@code wire.rs} defines: a length, a tag, then big-endian fields. */
final class Message {
    static final int LENGTH_BYTES = 4;

    // From beanproof.
    static final char LINK = 'l';
    static final char WARM_POOL = 'w';
    static final char IS_POOLED = 'i';
    static final char MATH = 'm';
    static final char PROPERTY = 'p';
    static final char CALL = 'k';
    static final char RUN = 'r';
    static final char OBSERVE = 'o';
    static final char MOVE_ABROAD = 'a';
    static final char CLASS_FILE = 'c';
    static final char CLASS_MISSING = 'n';
    static final char CLASS_OF_HARNESS = 'h';
    static final char CLASS_UNREADABLE = 'u';

    // To beanproof.
    static final char ANSWER = 'A';
    static final char NEED_CLASS = 'C';
    static final char STARTED = 'S';
    static final char VIOLATION = 'V';
    static final char DETAIL = 'D';
    static final char ASSERTION_NOT_WATCHED = 'N';
    static final char STACK_OVERFLOW = 'O';
    static final char OUT_OF_MEMORY = 'M';
    static final char END = 'E';

    private byte[] bytes;
    private int position = LENGTH_BYTES;

    /** An outgoing message. */
    Message(char tag) {
        bytes = new byte[64];
        put(tag, 1);
    }

    /** An incoming message, positioned at its tag. */
    Message(byte[] frame) {
        bytes = frame;
    }

    Message put(long value, int width) {
        if (position + width > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * bytes.length);
        }
        for (int shift = 8 * (width - 1); shift >= 0; shift -= 8) {
            bytes[position++] = (byte) (value >>> shift);
        }
        return this;
    }

    Message putString(String text) {
        put(text.length(), 4);
        for (char unit : text.toCharArray()) {
            put(unit, 2);
        }
        return this;
    }

    Message putOptional(String text) {
        return text == null ? put(0, 1) : put(1, 1).putString(text);
    }

    byte[] frame() {
        int end = position;
        position = 0;
        put(end - LENGTH_BYTES, LENGTH_BYTES);
        return Arrays.copyOf(bytes, end);
    }

    long take(int width) {
        position += width;
        return numberAt(bytes, position - width, width);
    }

    int peek() {
        return bytes[position];
    }

    /** A new object, never an interned one. */
    String takeString() {
        char[] units = new char[(int) take(4)];
        for (int i = 0; i < units.length; i++) {
            units[i] = (char) take(2);
        }
        return new String(units);
    }

    byte[] takeRest() {
        return Arrays.copyOfRange(bytes, position, bytes.length);
    }

    boolean hasMore() {
        return position < bytes.length;
    }

    static long numberAt(byte[] bytes, int start, int width) {
        long value = 0;
        for (int i = start; i < start + width; i++) {
            value = value << 8 | bytes[i] & 0xff;
        }
        return value;
    }
}
