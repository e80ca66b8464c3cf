package beanproof.world;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/**
 * What an endpoint delivers: each read fails, ends the input, or gives any bytes.
 *
 * <p>The analysis answers {@code BufferedReader.readLine} with {@link #line}. A replay runs the JDK's readers instead,
 * and {@link #read(byte[], int, int)} hands them the bytes of that line.
 */
public final class Feed extends InputStream {
  private static final String READ_FAILS = "whether reading %s fails";

  private final Endpoint endpoint;
  /** A file may grow and a terminal may go on, so only a socket's end is final. */
  private boolean hasEnded;
  /** Whether a socket has said that it has bytes ready, so that the next read cannot find its end. */
  private boolean hasPromised;
  /** In a replay, what is left of the last delivery if that was a line. */
  private ByteArrayInputStream line;
  /** The reader that got a {@link #line}, and may really hold more. It is this object if there are several. */
  private Object holder;

  Feed(Endpoint endpoint) {
    this.endpoint = endpoint;
  }

  public static InputStream standardInput() {
    return new BufferedInputStream(new Feed(new Endpoint("standard input", false)));
  }

  private void checkReadAhead() {
    if (holder != null && (hasEnded || endpoint.isClosed)) {
      Choice.leaveOpen("how far a reader had read ahead");
    }
  }

  private boolean isPastEnd() throws IOException {
    checkReadAhead();
    endpoint.ensureOpen();
    if (!hasEnded) {
      endpoint.await(READ_FAILS);
    }
    return hasEnded;
  }

  private int end() {
    Choice.require(!hasPromised);
    hasEnded = endpoint.isSocket;
    return -1;
  }

  public String line(Object reader) throws IOException {
    // What is ready may be only the second half of the last line's CR LF.
    hasPromised &= holder == null;
    String text = isPastEnd() ? null : nextLine();
    if (holder == null || holder == reader) {
      holder = text == null ? null : reader;
    } else {
      holder = this;
    }
    return text;
  }

  private String nextLine() {
    if (Choice.flag("whether %s has ended", endpoint.name)) {
      end();
      return null;
    }
    hasPromised = false;
    return Choice.line("a line from %s", endpoint.name);
  }

  @Override
  public int read() throws IOException {
    int unit = isPastEnd() ? -1 : Choice.between("a byte from %s, or -1 at its end", endpoint.name, -1, 255);
    if (unit < 0) {
      return end();
    }
    hasPromised = false;
    return unit;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    if (length == 0) {
      return 0;
    }
    if (line != null && line.available() > 0) {
      return line.read(bytes, offset, length);
    }
    line = null;
    if (isPastEnd()) {
      return -1;
    }
    if (Choice.script != null && Choice.script.nextType() == 'Z') {
      hasPromised = false;
      String text = nextLine();
      if (text == null) {
        return -1;
      }
      line = new ByteArrayInputStream(text.concat("\n").getBytes(StandardCharsets.UTF_8));
      return line.read(bytes, offset, length);
    }
    byte[] delivered = Choice.bytes("bytes from %s, or none at its end", endpoint.name, length);
    if (delivered.length == 0) {
      return end();
    }
    hasPromised = false;
    System.arraycopy(delivered, 0, bytes, offset, delivered.length);
    return delivered.length;
  }

  @Override
  public int available() throws IOException {
    // The readers ask this on their way to a line, where the analysis took no input for it.
    if (line != null && isWithinReadLine()) {
      return 0;
    }
    checkReadAhead();
    endpoint.use(READ_FAILS);
    int ready = hasEnded ? 0 : Choice.between("how many bytes %s has ready", endpoint.name, 0, Integer.MAX_VALUE);
    hasPromised = endpoint.isSocket && ready > 0;
    return ready;
  }

  private static boolean isWithinReadLine() {
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      if (frame.getClassName().equals("java.io.BufferedReader") && frame.getMethodName().equals("readLine")) {
        return true;
      }
    }
    return false;
  }

  /** A file can be skipped backwards, and past its end. */
  @Override
  public long skip(long count) throws IOException {
    if (endpoint.isSocket) {
      return super.skip(count);
    }
    endpoint.use(READ_FAILS);
    return Choice.between("how far %s is skipped", endpoint.name, Math.min(0, count), Math.max(0, count));
  }

  @Override
  public void close() throws IOException {
    endpoint.close();
  }
}
