package beanproof;

import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;

/** A file on the class path. What a real stream does differently for a jar and for a folder is unsupported. */
public final class Resource extends InputStream {
  private byte[] content;
  private int position;

  private Resource(byte[] content) {
    this.content = content;
  }

  /** Null if there is no such file. */
  static native byte[] content(String name);

  public static InputStream open(ClassLoader loader, String name) {
    if (loader != ClassLoader.getSystemClassLoader()) {
      throw Vm.unsupported("the resources of a class loader other than the application's");
    }
    byte[] content = content(Objects.requireNonNull(name));
    return content == null ? null : new Resource(content);
  }

  @Override
  public int available() {
    if (content == null) {
      throw Vm.unsupported("this use of a closed resource");
    }
    return content.length - position;
  }

  @Override
  public int read() {
    return available() == 0 ? -1 : content[position++] & 0xFF;
  }

  @Override
  public int read(byte[] into, int offset, int length) {
    int count = Math.min(available(), length);
    if (into == null || offset < 0 || length < 0 || length > into.length - offset) {
      throw Vm.unsupported("a read of a resource with bad arguments");
    }
    if (count == 0) {
      return length == 0 ? 0 : -1;
    }
    System.arraycopy(content, position, into, offset, count);
    position += count;
    return count;
  }

  @Override
  public boolean markSupported() {
    throw Vm.unsupported("marks in a resource");
  }

  @Override
  public void reset() throws IOException {
    throw Vm.unsupported("marks in a resource");
  }

  @Override
  public void close() {
    content = null;
  }
}
