// valid-assert: unknown
// no-runtime-exception: unknown
// reason: outside_world
// The salt turns the table, and identity hash codes decide what lies side by side in it.

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

public class Main {
  enum Side { NORTH, EAST, SOUTH, WEST }

  public static void main(String[] args) throws Exception {
    List<Side> order = new ArrayList<>(Set.of(Side.NORTH, Side.EAST, Side.SOUTH, Side.WEST));
    System.out.println(order.indexOf(Side.NORTH) - order.indexOf(Side.SOUTH));
  }
}
