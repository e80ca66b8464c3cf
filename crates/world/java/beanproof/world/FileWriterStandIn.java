package beanproof.world;

import java.io.File;
import java.io.FileWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.Charset;

/** A file that is written as text. */
public final class FileWriterStandIn extends FileWriter {
  private final OutputStreamWriter out;

  private FileWriterStandIn(OutputStreamWriter out) {
    super(Choice.noFile());
    this.out = out;
    lock = this;
  }

  public FileWriterStandIn(String path, Charset charset) throws IOException {
    this(new OutputStreamWriter(new FileOutputStreamStandIn(path), charset));
  }

  public FileWriterStandIn(File file, Charset charset) throws IOException {
    this(new OutputStreamWriter(new FileOutputStreamStandIn(file), charset));
  }

  public FileWriterStandIn(String path) throws IOException { this(path, Charset.defaultCharset()); }
  public FileWriterStandIn(File file) throws IOException { this(file, Charset.defaultCharset()); }
  public FileWriterStandIn(String path, boolean append) throws IOException { this(path); }
  public FileWriterStandIn(File file, boolean append) throws IOException { this(file); }
  public FileWriterStandIn(String path, Charset charset, boolean append) throws IOException { this(path, charset); }
  public FileWriterStandIn(File file, Charset charset, boolean append) throws IOException { this(file, charset); }

  @Override public String getEncoding() { return out.getEncoding(); }
  @Override public void write(int unit) throws IOException { out.write(unit); }
  @Override public void write(char[] units, int at, int count) throws IOException { out.write(units, at, count); }
  @Override public void write(String text, int at, int count) throws IOException { out.write(text, at, count); }
  @Override public void flush() throws IOException { out.flush(); }
  @Override public void close() throws IOException { out.close(); }

  @Override
  public Writer append(CharSequence text) throws IOException {
    out.append(text);
    return this;
  }
}
