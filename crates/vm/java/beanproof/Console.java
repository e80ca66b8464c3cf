package beanproof;

import java.io.PrintStream;
import java.nio.charset.Charset;
import java.util.Formatter;
import java.util.Locale;

/**
 * Standard output or standard error. It checks and converts its arguments as a {@code PrintStream} does, since that can
 * throw or run the program's code, and then drops them. To the program its class is {@code PrintStream}.
 */
public final class Console extends PrintStream {
  private boolean closed;
  private boolean failed;

  /** Never runs: the encoders that a real stream sets up would take longer than most programs. */
  private Console() {
    super(nullOutputStream());
  }

  private void drop() {
    failed |= closed;
  }

  @Override public void flush() { drop(); }
  @Override public void close() { closed = true; }
  @Override public void write(int unit) { drop(); }
  @Override public void print(boolean value) { drop(); }
  @Override public void print(char value) { drop(); }
  @Override public void print(int value) { drop(); }
  @Override public void print(long value) { drop(); }
  @Override public void print(float value) { drop(); }
  @Override public void print(double value) { drop(); }
  @Override public void print(String value) { drop(); }
  @Override public void println() { drop(); }
  @Override public void println(boolean value) { drop(); }
  @Override public void println(char value) { drop(); }
  @Override public void println(int value) { drop(); }
  @Override public void println(long value) { drop(); }
  @Override public void println(float value) { drop(); }
  @Override public void println(double value) { drop(); }
  @Override public void println(String value) { drop(); }
  @Override public void println(char[] value) { print(value); }
  @Override public void println(Object value) { print(String.valueOf(value)); }

  /** Overrides a method of JDK 18 and later. */
  public Charset charset() {
    return Charset.defaultCharset();
  }

  @Override
  public boolean checkError() {
    if (!failed) {
      throw Vm.unsupported("whether a write to standard output or standard error failed");
    }
    return true;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    if (!closed) {
      throwIfOutside(bytes, offset, length);
    }
    drop();
  }

  private static void throwIfOutside(byte[] bytes, int offset, int length) {
    if (bytes == null || offset < 0 || length < 0 || length > bytes.length - offset) {
      throw Vm.unsupported("a write to standard output or standard error that is out of bounds");
    }
  }

  @Override
  public void print(char[] value) {
    if (!closed) {
      value.getClass();
    }
    drop();
  }

  @Override
  public void print(Object value) {
    // Unlike println, print does not put up with a toString that returns null.
    String text = String.valueOf(value);
    if (!closed) {
      text.getClass();
    }
    drop();
  }

  @Override
  public PrintStream format(String format, Object... arguments) {
    return format(Locale.getDefault(Locale.Category.FORMAT), format, arguments);
  }

  @Override
  public synchronized PrintStream format(Locale locale, String format, Object... arguments) {
    if (!closed) {
      new Formatter(this, locale).format(locale, format, arguments);
    }
    drop();
    return this;
  }
}
