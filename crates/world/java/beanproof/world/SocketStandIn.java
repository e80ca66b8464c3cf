package beanproof.world;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.net.SocketException;

/** A connected socket. No name is looked up, and nothing is sent. */
public final class SocketStandIn extends Socket {
  private final Endpoint endpoint = new Endpoint("a socket", true);
  private final Feed in = new Feed(endpoint);
  private final Drain out = new Drain(endpoint);

  /** One that a server has accepted. */
  SocketStandIn() {}

  public SocketStandIn(String host, int port) throws IOException {
    if (port < 0 || port > 0xFFFF) {
      throw new IllegalArgumentException("port out of range:" + port);
    }
    endpoint.mayFail("whether connecting %s fails", Endpoint.PLAIN, Endpoint.UNKNOWN_HOST);
  }

  static void ensureOpen(Endpoint endpoint) throws SocketException {
    if (endpoint.isClosed) {
      throw new SocketException("Socket is closed");
    }
  }

  @Override
  public InputStream getInputStream() throws IOException {
    ensureOpen(endpoint);
    return in;
  }

  @Override
  public OutputStream getOutputStream() throws IOException {
    ensureOpen(endpoint);
    return out;
  }

  @Override
  public void setSoTimeout(int timeout) throws SocketException {
    ensureOpen(endpoint);
    if (timeout < 0) {
      throw new IllegalArgumentException("timeout can't be negative");
    }
    endpoint.hasTimeout = timeout > 0;
  }

  @Override public boolean isBound() { return true; }
  @Override public boolean isConnected() { return true; }
  @Override public boolean isClosed() { return endpoint.isClosed; }
  @Override public void close() throws IOException { endpoint.close(); }
}
