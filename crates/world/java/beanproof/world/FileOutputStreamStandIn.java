package beanproof.world;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;

/** A file that is written. */
public final class FileOutputStreamStandIn extends FileOutputStream {
  private final Drain out;

  public FileOutputStreamStandIn(String path) throws FileNotFoundException {
    super(Choice.noFile());
    out = new Drain(Endpoint.openFile(path));
  }

  public FileOutputStreamStandIn(File file) throws FileNotFoundException { this(file == null ? null : file.getPath()); }
  public FileOutputStreamStandIn(String path, boolean append) throws FileNotFoundException { this(path); }
  public FileOutputStreamStandIn(File file, boolean append) throws FileNotFoundException { this(file); }

  @Override public void write(int unit) throws IOException { out.write(unit); }
  @Override public void write(byte[] bytes) throws IOException { out.write(bytes); }
  @Override public void write(byte[] bytes, int at, int count) throws IOException { out.write(bytes, at, count); }
  @Override public void close() throws IOException { out.close(); }
}
