package beanproof.world;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.BindException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.ProtocolException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;

/** An open file, socket or standard input: whether it is closed, and how using it may fail. */
final class Endpoint {
  private static final int LONGEST_MESSAGE = 65_535;

  // The kinds of exception, ordered so that each operation has a range of them.
  static final int TIMEOUT = 0;
  static final int PLAIN = 1;
  static final int SOCKET = 2;
  static final int BIND = 3;
  static final int CONNECT = 4;
  static final int NO_ROUTE = 5;
  static final int PROTOCOL = 6;
  static final int UNKNOWN_HOST = 7;

  final String name;
  final boolean isSocket;
  boolean isClosed;
  boolean hasTimeout;

  Endpoint(String name, boolean isSocket) {
    this.name = name;
    this.isSocket = isSocket;
  }

  static Endpoint openFile(String path) throws FileNotFoundException {
    if (path == null) {
      throw new NullPointerException();
    }
    if (path.isEmpty() || path.indexOf(0) >= 0 || Choice.flag("whether opening the file %s fails", path)) {
      throw new FileNotFoundException(message());
    }
    return new Endpoint("a file", false);
  }

  private static String message() {
    return Choice.text("the message of that failure", null, LONGEST_MESSAGE);
  }

  void ensureOpen() throws IOException {
    if (isClosed) {
      throw isSocket ? new SocketException("Socket closed") : new IOException("Stream Closed");
    }
  }

  /** A step that needs the endpoint open, and that does not wait for a peer. */
  void use(String source) throws IOException {
    ensureOpen();
    mayFail(source, PLAIN, isSocket ? SOCKET : PLAIN);
  }

  /** A step that may time out. */
  void await(String source) throws IOException {
    ensureOpen();
    mayFail(source, hasTimeout ? TIMEOUT : PLAIN, isSocket ? SOCKET : PLAIN);
  }

  void close() throws IOException {
    if (!isClosed) {
      isClosed = true;
      mayFail("whether closing %s fails", PLAIN, PLAIN);
    }
  }

  void mayFail(String source, int firstKind, int lastKind) throws IOException {
    if (!Choice.flag(source, name)) {
      return;
    }
    int kind = firstKind == lastKind ? firstKind : Choice.between("the kind of that failure", null, firstKind, lastKind);
    String message = message();
    throw switch (kind) {
      case TIMEOUT -> new SocketTimeoutException(message);
      case SOCKET -> new SocketException(message);
      case BIND -> new BindException(message);
      case CONNECT -> new ConnectException(message);
      case NO_ROUTE -> new NoRouteToHostException(message);
      case PROTOCOL -> new ProtocolException(message);
      case UNKNOWN_HOST -> new UnknownHostException(message);
      default -> new IOException(message);
    };
  }
}
