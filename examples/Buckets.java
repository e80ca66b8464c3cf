import java.util.List;
import org.sosy_lab.sv_benchmarks.Verifier;

/** Picks a server by hash. Math.abs is negative for one int, so the verdict is VIOLATION. */
public class Buckets {
  static final List<String> SERVERS = List.of("north", "south", "west");

  static String serverFor(Long customer) {
    return SERVERS.get(Math.abs(customer.hashCode()) % SERVERS.size());
  }

  public static void main(String[] args) {
    serverFor(Verifier.nondetLong());
  }
}
