package beanproof;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;

/** What lies under the buffer of {@code System.in}: each read ends the input, delivers any bytes, or fails. */
final class StandardInput extends InputStream {
  private static final String WHAT = "standard input";

  static {
    Vm.set(Vm.statics(System.class), "in", new BufferedInputStream(new StandardInput()));
  }

  private static void mayFail() throws IOException {
    if (World.chooses(WHAT)) {
      throw new IOException(World.anyString(WHAT));
    }
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    if (length == 0) {
      return 0;
    }
    if (!World.chooses(WHAT)) {
      return -1;
    }
    mayFail();
    int count = World.anyInt(WHAT, 1, length);
    System.arraycopy(World.anyBytes(WHAT, count), 0, bytes, offset, count);
    return count;
  }

  @Override
  public int available() throws IOException {
    mayFail();
    return World.anyInt(WHAT, 0, Integer.MAX_VALUE);
  }

  /** A file can be skipped past its end. */
  @Override
  public long skip(long count) throws IOException {
    mayFail();
    return World.anyLong(WHAT);
  }

  @Override
  public void close() throws IOException {
    mayFail();
  }
}
