package beanproof.world;

import java.io.File;
import java.io.FileReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.CharBuffer;
import java.nio.charset.Charset;

/** A file that is read as text. */
public final class FileReaderStandIn extends FileReader {
  private final InputStreamReader in;

  private FileReaderStandIn(InputStreamReader in) {
    super(Choice.noFile());
    this.in = in;
    lock = this;
  }

  public FileReaderStandIn(String path, Charset charset) throws IOException {
    this(new InputStreamReader(new FileInputStreamStandIn(path), charset));
  }

  public FileReaderStandIn(File file, Charset charset) throws IOException {
    this(new InputStreamReader(new FileInputStreamStandIn(file), charset));
  }

  public FileReaderStandIn(String path) throws IOException { this(path, Charset.defaultCharset()); }
  public FileReaderStandIn(File file) throws IOException { this(file, Charset.defaultCharset()); }

  @Override public String getEncoding() { return in.getEncoding(); }
  @Override public int read() throws IOException { return in.read(); }
  @Override public int read(CharBuffer target) throws IOException { return in.read(target); }
  @Override public int read(char[] units, int at, int count) throws IOException { return in.read(units, at, count); }
  @Override public boolean ready() throws IOException { return in.ready(); }
  @Override public void close() throws IOException { in.close(); }
}
