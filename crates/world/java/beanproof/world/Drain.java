package beanproof.world;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;

/** What is written to an endpoint: each write fails, or is dropped. */
final class Drain extends OutputStream {
  private static final String WRITE_FAILS = "whether writing to %s fails";

  private final Endpoint endpoint;

  Drain(Endpoint endpoint) {
    this.endpoint = endpoint;
  }

  @Override
  public void write(int unit) throws IOException {
    endpoint.use(WRITE_FAILS);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    if (length > 0) {
      endpoint.use(WRITE_FAILS);
    }
  }

  @Override
  public void close() throws IOException {
    endpoint.close();
  }
}
