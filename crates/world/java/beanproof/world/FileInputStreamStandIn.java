package beanproof.world;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;

/** A file that is read. */
public final class FileInputStreamStandIn extends FileInputStream {
  private final Feed in;

  public FileInputStreamStandIn(String path) throws FileNotFoundException {
    super(Choice.noFile());
    in = new Feed(Endpoint.openFile(path));
  }

  public FileInputStreamStandIn(File file) throws FileNotFoundException {
    this(file == null ? null : file.getPath());
  }

  @Override public int read() throws IOException { return in.read(); }
  @Override public int read(byte[] bytes) throws IOException { return in.read(bytes); }
  @Override public int read(byte[] bytes, int at, int count) throws IOException { return in.read(bytes, at, count); }
  @Override public byte[] readAllBytes() throws IOException { return in.readAllBytes(); }
  @Override public byte[] readNBytes(int count) throws IOException { return in.readNBytes(count); }
  @Override public long transferTo(OutputStream out) throws IOException { return in.transferTo(out); }
  @Override public long skip(long count) throws IOException { return in.skip(count); }
  @Override public int available() throws IOException { return in.available(); }
  @Override public void close() throws IOException { in.close(); }
}
