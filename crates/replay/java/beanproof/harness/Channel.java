package beanproof.harness;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.Arrays;

/**
 * The pipes to beanproof, which are none of the standard streams. It runs on the program's stack, so any call here may
 * overflow: all progress is kept in fields, and the next caller carries on from it.
 */
final class Channel {
    private final FileInputStream in;
    private final FileOutputStream out;
    private byte[] buffer = new byte[8192];
    private int filled;
    private int unanswered;

    Channel(String inPath, String outPath) throws IOException {
        in = new FileInputStream(inPath);
        out = new FileOutputStream(outPath);
    }

    synchronized void send(Message message) {
        try {
            out.write(message.frame());
        } catch (IOException closed) {
            throw abandon();
        }
    }

    synchronized Message ask(Message question) {
        send(question);
        unanswered++;
        Message answer;
        do {
            answer = receive();
        } while (--unanswered > 0);
        return answer;
    }

    synchronized Message receive() {
        fill(Message.LENGTH_BYTES);
        int size = Message.LENGTH_BYTES + (int) Message.numberAt(buffer, 0, Message.LENGTH_BYTES);
        fill(size);
        Message message = new Message(Arrays.copyOf(buffer, size));
        System.arraycopy(buffer, size, buffer, 0, filled - size);
        filled -= size;
        return message;
    }

    /** Sends a last message, after which beanproof kills this JVM. */
    synchronized Error finish(Message last) {
        send(last);
        while (true) {
            receive();
        }
    }

    private void fill(int size) {
        if (buffer.length < size) {
            buffer = Arrays.copyOf(buffer, size);
        }
        try {
            while (filled < size) {
                int count = in.read(buffer, filled, buffer.length - filled);
                if (count < 0) {
                    throw abandon();
                }
                filled += count;
            }
        } catch (IOException closed) {
            throw abandon();
        }
    }

    private static Error abandon() {
        Runtime.getRuntime().halt(1);
        return new InternalError();
    }
}
