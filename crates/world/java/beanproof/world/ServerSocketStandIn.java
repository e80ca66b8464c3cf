package beanproof.world;

import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;

/** A listening socket. No port is bound. */
public final class ServerSocketStandIn extends ServerSocket {
  private final Endpoint endpoint = new Endpoint("a server socket", true);

  public ServerSocketStandIn(int port) throws IOException {
    if (port < 0 || port > 0xFFFF) {
      throw new IllegalArgumentException("Port value out of range: " + port);
    }
    endpoint.mayFail("whether binding %s fails", Endpoint.PLAIN, Endpoint.BIND);
  }

  public ServerSocketStandIn(int port, int backlog) throws IOException {
    this(port);
  }

  @Override
  public Socket accept() throws IOException {
    SocketStandIn.ensureOpen(endpoint);
    endpoint.use("whether accepting on %s fails");
    return new SocketStandIn();
  }

  @Override public boolean isBound() { return true; }
  @Override public boolean isClosed() { return endpoint.isClosed; }
  @Override public void close() throws IOException { endpoint.close(); }
}
